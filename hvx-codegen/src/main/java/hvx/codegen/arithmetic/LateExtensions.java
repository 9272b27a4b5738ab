package hvx.codegen.arithmetic;

import hvx.codegen.emit.Vectors;
import hvx.core.analysis.Bits;
import hvx.core.analysis.GenericIntrinsics;
import hvx.core.analysis.KnownBits;
import hvx.core.api.Target;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.pass.PassContext;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.ListIterable;

/**
 * Postpones extensions: an operation whose operands come from narrower lanes runs in the narrowest lanes that hold its
 * result, or all the bits of it that are used. With bytes {@code a} and {@code b} in words,
 *
 * <pre>
 * (zext a * 77 + zext b * 150) >> 8    becomes    zext ((a16 * 77 + b16 * 150) >> 8)
 * </pre>
 *
 * <p>No truncation is added, since it would cost what it saves, except from 64-bit lanes, which HVX lacks.
 */
final class LateExtensions {
    /**
     * @param asUnsigned whether the narrow operands are to be read as unsigned, whatever the operation was
     * @param extendsSign how the result is widened again
     */
    private record Plan(int bits, boolean asUnsigned, boolean extendsSign) {}

    /** The width of a constant or a splat, which is cheap at any. */
    private static final int ANY = 0;

    private final Target target;
    private final KnownBits known = new KnownBits();
    private final UsedBits used;
    private final Map<Instruction, Plan> plans = new HashMap<>();

    /** The lane width at which a vector exists without a truncation; for a predicate, that of its comparison. */
    private final Map<Value, Integer> natural = new HashMap<>();

    private LateExtensions(ListIterable<Instruction> vectors, ListIterable<Instruction> all, Target target) {
        this.target = target;
        this.used = new UsedBits(all, known);
        vectors.each(this::plan);
    }

    static void run(ListIterable<Instruction> instructions, PassContext context) {
        ListIterable<Instruction> vectors =
                instructions.select(each -> each.type() instanceof Type.Vector && KnownBits.covers(each.type()));
        if (vectors.notEmpty()) {
            new LateExtensions(vectors, instructions, context.target()).apply(vectors, context);
        }
    }

    private void plan(Instruction instruction) {
        ListIterable<Value> operands = Vectors.vectorOperands(instruction);
        int sources = operands.collectInt(this::naturalWidth).maxIfEmpty(ANY);
        if (Resizer.isCast(instruction)) {
            natural.put(instruction, Math.min(Shapes.bits(instruction), sources));
            return;
        } else if (operands.isEmpty() || !operands.allSatisfy(each -> KnownBits.covers(each.type()))) {
            if (instruction.is(Opcode.FCMP)) {
                natural.put(instruction, Shapes.bits(operands.getFirst()));
            }
            return;
        }
        Value widest = operands.getLast();
        int width = Shapes.bits(widest);
        boolean isEmulated = width > Integer.SIZE;
        if (width == 1 && instruction.opcode().kind() == Opcode.Kind.BINARY) {
            natural.put(instruction, sources);
        } else if (instruction.is(Opcode.ICMP)) {
            natural.put(instruction, width);
        }
        if (sources != ANY && (isEmulated || !Lanes.fitsRegister(widest.type(), target))) {
            for (int bits = Lanes.laneFor(Math.min(sources, isEmulated ? Integer.SIZE : width));
                    bits < width;
                    bits *= 2) {
                Optional<Plan> plan = planAt(instruction, bits);
                if (plan.isPresent()) {
                    plans.put(instruction, plan.get());
                    natural.put(instruction, bits);
                    return;
                }
            }
        }
    }

    private int naturalWidth(Value value) {
        if (value instanceof Constant || Vectors.splatted(value).isPresent()) {
            return ANY;
        }
        return natural.getOrDefault(value, Shapes.bits(value) == 1 ? Long.SIZE : Shapes.bits(value));
    }

    private Optional<Plan> planAt(Instruction instruction, int bits) {
        ListIterable<Value> operands = Vectors.vectorOperands(instruction);
        boolean allUnsigned = operands.allSatisfy(operand -> known.of(operand).fitsUnsigned(bits));
        boolean allSigned = operands.allSatisfy(operand -> known.of(operand).fitsSigned(bits));
        Bits result = known.of(instruction);
        boolean lowBitsDo = used.of(instruction) <= bits || result.fitsUnsigned(bits) || result.fitsSigned(bits);
        // HVX has no multiply of bytes, and shifts them only to the right, by a scalar, as unsigned.
        boolean hasLanes = bits > Byte.SIZE;
        boolean isRight =
                switch (instruction.opcode()) {
                    case ADD, SUB, AND, OR, XOR, SELECT -> lowBitsDo;
                    case MUL -> hasLanes && lowBitsDo;
                    case SHL -> hasLanes && lowBitsDo && UsedBits.greatestAmount(instruction, known) < bits;
                    case LSHR, ASHR ->
                        (hasLanes || (allUnsigned && known.of(operands.get(1)).isConstant()))
                                && shiftsWithin(instruction, bits, allUnsigned, allSigned);
                    case ICMP -> allUnsigned || allSigned;
                    case CALL ->
                        switch (GenericIntrinsics.family(instruction)) {
                            case "smin", "smax", "umin", "umax" -> allUnsigned || allSigned;
                            case "abs" -> allSigned;
                            default -> false;
                        };
                    default -> false;
                };
        return isRight
                ? Optional.of(new Plan(bits, allUnsigned, !result.fitsUnsigned(bits) && result.fitsSigned(bits)))
                : Optional.empty();
    }

    private boolean shiftsWithin(Instruction shift, int bits, boolean allUnsigned, boolean allSigned) {
        int amount = UsedBits.greatestAmount(shift, known);
        return amount < bits
                && (allUnsigned || (allSigned && shift.is(Opcode.ASHR)) || used.of(shift) + amount <= bits);
    }

    private void apply(ListIterable<Instruction> vectors, PassContext context) {
        Resizer resizer = new Resizer();
        // These may differ from the input's in bits that are not used, so promises about those bits no longer hold.
        Set<Value> loosened = new HashSet<>();
        for (Instruction instruction : vectors) {
            Plan plan = plans.get(instruction);
            boolean readsLoosened = instruction.operands().anySatisfy(loosened::contains);
            Value result = instruction;
            if (plan != null) {
                Builder g = Builder.before(instruction);
                Value narrow = narrowed(g, instruction, plan, resizer);
                result = instruction.is(Opcode.ICMP)
                        ? narrow
                        : g.resize(narrow, Shapes.bits(instruction), plan.extendsSign());
                context.remark(
                        instruction,
                        name(instruction) + " of "
                                + Vectors.vectorOperands(instruction).getLast().type() + ": narrowed to " + plan.bits()
                                + "-bit lanes");
            } else if (Resizer.isCast(instruction)
                    && Resizer.isCast(instruction.operand(0))
                    && isNew(instruction.operand(0))) {
                result = Resizer.remake(instruction, Shapes.bits(instruction));
            } else if (readsLoosened) {
                instruction.setFlags(Sets.immutable.empty());
            }
            if ((plan != null || readsLoosened) && used.of(instruction) < Shapes.bits(instruction)) {
                loosened.add(result);
            }
            instruction.replaceUsesWith(result);
        }
    }

    private boolean isNew(Value cast) {
        return !natural.containsKey(cast);
    }

    private static String name(Instruction instruction) {
        return instruction.is(Opcode.CALL)
                ? GenericIntrinsics.family(instruction)
                : instruction.opcode().toString();
    }

    private static Value narrowed(Builder g, Instruction instruction, Plan plan, Resizer resizer) {
        ListIterable<Value> data =
                Vectors.dataOperands(instruction).collect(operand -> resizer.resize(g, operand, plan.bits(), false));
        return Vectors.narrowed(g, instruction, data, plan.asUnsigned());
    }
}
