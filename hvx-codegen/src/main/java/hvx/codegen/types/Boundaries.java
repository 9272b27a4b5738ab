package hvx.codegen.types;

import static hvx.core.ir.Shapes.bits;
import static hvx.core.ir.Shapes.isBoolean;
import static hvx.core.ir.Shapes.isVector;
import static hvx.core.ir.Shapes.lanes;
import static hvx.core.ir.Shapes.withBits;

import hvx.codegen.legal.LegalForm;
import hvx.codegen.legal.Legalization;
import hvx.codegen.legal.TypeTable;
import hvx.core.ir.Argument;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Instruction;
import hvx.core.ir.IntrinsicTrait;
import hvx.core.ir.Layout;
import hvx.core.ir.Local;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.Optional;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;

/**
 * Cuts the types that signatures dictate off from the function's body. Each value of an illegal type is converted, as
 * it enters or leaves, to a legal type and back; the outer half of that is pinned, and later stages dissolve the rest.
 */
public final class Boundaries {
    private final Legalization job;
    private final LegalForm form;

    public Boundaries(Legalization job) {
        this.job = job;
        this.form = new LegalForm(job.target());
    }

    public void run() {
        MutableList<Instruction> boundaries = job.function().instructions().select(Boundaries::isFixed);
        for (Argument argument : job.function().arguments()) {
            enter(argument, argument.attributes().has("signext"));
        }
        for (Instruction boundary : boundaries) {
            if (!job.isPinned(boundary)) {
                job.pin(boundary);
                for (int index = 0; index < boundary.operandCount(); index++) {
                    boundary.setOperand(index, leave(boundary.operand(index), Builder.before(boundary)));
                }
                enter(
                        boundary,
                        boundary.detail() instanceof Detail.Call call
                                && call.result().has("signext"));
            }
        }
    }

    private static boolean isFixed(Instruction instruction) {
        if (instruction.is(Opcode.EXTRACTVALUE)) {
            return !(instruction.operand(0) instanceof Instruction source) || !LegalForm.isLowered(source);
        }
        return instruction.is(Opcode.INSERTVALUE)
                || isLibraryCall(instruction)
                || (LegalForm.isBoundary(instruction) && !LegalForm.isLowered(instruction));
    }

    /** A conversion or intrinsic that only a library does, on types that it alone knows how to take. */
    private static boolean isLibraryCall(Instruction instruction) {
        boolean converts = instruction.opcode().kind() == Opcode.Kind.CAST && !instruction.is(Opcode.BITCAST);
        if (!converts && !instruction.has(IntrinsicTrait.LANE_WISE)) {
            return false;
        }
        ListIterable<Type> elements =
                instruction.arguments().with(instruction).collect(value -> Type.scalarOf(value.type()));
        return elements.contains(Type.Floating.FP128)
                || (instruction.has(IntrinsicTrait.MIXED)
                        && elements.anySatisfy(
                                type -> type instanceof Type.Int && !type.equals(Type.I32) && !type.equals(Type.I64)));
    }

    private void enter(Local value, boolean signed) {
        MutableList<Instruction> users = value.users().reject(job::isPinned);
        if (crossesAsItIs(value.type()) || users.isEmpty()) {
            return;
        }
        Value inner = entered(value, signed, job.after(value));
        for (Instruction user : users) {
            user.operands().forEachWithIndex((operand, index) -> {
                if (operand.equals(value)) {
                    user.setOperand(index, inner);
                }
            });
        }
    }

    private Value entered(Value value, boolean signed, Builder ir) {
        Type type = value.type();
        Optional<Type> carrier = carrier(type);
        if (isBoolean(value)) {
            Value spread = pinnedCast(Opcode.SEXT, value, withBits(type, spreadBits(value)), ir);
            return ir.compare(Comparison.NE, entered(spread, false, ir), 0);
        } else if (carrier.isEmpty()) {
            Value slot = job.newSlot(type);
            job.pin(ir.store(value, slot, job.slotAlignment(type)));
            return ir.load(type, slot, job.slotAlignment(type));
        }
        Value carried = pinnedCast(Opcode.BITCAST, value, carrier.get(), ir);
        Value legal = pinnedCast(signed ? Opcode.SEXT : Opcode.ZEXT, carried, legalFor(carried.type()), ir);
        return ir.bitcast(ir.cast(Opcode.TRUNC, legal, carried.type()), type);
    }

    /** A mask crosses as integers, since llc cannot load or store one. Where they can, they fill a register. */
    private int spreadBits(Value mask) {
        int filling = job.vectorBytes() * Byte.SIZE / lanes(mask);
        return filling == Short.SIZE || filling == Integer.SIZE ? filling : Byte.SIZE;
    }

    private Value leave(Value value, Builder ir) {
        Type type = value.type();
        if (crossesAsItIs(type) || (value instanceof Constant && !isVector(value))) {
            return value;
        } else if (isBoolean(value)) {
            Value spread = leave(ir.sext(value, spreadBits(value)), ir);
            return job.pin(ir.emit(Opcode.ICMP, type, Comparison.NE, spread, new Constant.Zero(spread.type())));
        }
        Optional<Type> carrier = carrier(type);
        if (carrier.isEmpty()) {
            Value slot = job.newSlot(type);
            ir.store(value, slot, job.slotAlignment(type));
            return job.pin(ir.load(type, slot, job.slotAlignment(type)));
        }
        Value carried = ir.bitcast(value, carrier.get());
        Value legal = ir.cast(Opcode.ZEXT, carried, legalFor(carried.type()));
        return pinnedCast(Opcode.BITCAST, pinnedCast(Opcode.TRUNC, legal, carried.type(), ir), type, ir);
    }

    private boolean crossesAsItIs(Type type) {
        return type instanceof Type.Vector
                ? form.isLegal(type) && job.table().hasVectors()
                : form.isLegal(type) || Type.isAggregate(type) || type == Type.Floating.FP128;
    }

    /** The integer, register or pair that has the same bits, if there is one. */
    private Optional<Type> carrier(Type type) {
        int size = (int) Layout.bits(type);
        if (!(type instanceof Type.Vector vector)) {
            return size <= Long.SIZE ? Optional.of(new Type.Int(size)) : Optional.empty();
        } else if (bits(vector) < Byte.SIZE
                || Integer.bitCount(size) != 1
                || vector.element() instanceof Type.Pointer) {
            return Optional.empty();
        } else if (size <= Long.SIZE) {
            return Optional.of(new Type.Int(size));
        }
        Type words = new Type.Vector(size / Integer.SIZE, Type.I32);
        return job.table().isNative(type) && form.isLegal(words) ? Optional.of(words) : Optional.empty();
    }

    private static Type legalFor(Type carrier) {
        return carrier instanceof Type.Int ? TypeTable.container(carrier) : carrier;
    }

    private Value pinnedCast(Opcode opcode, Value value, Type type, Builder ir) {
        return value.type().equals(type) ? value : job.pin(ir.emit(opcode, type, Detail.NONE, value));
    }
}
