package hvx.codegen.qfloat;

import static java.util.Objects.requireNonNull;

import hvx.core.api.Target;
import hvx.core.emit.HvxOps;
import hvx.core.emit.Vectors;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Value;
import hvx.core.isa.Form;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.Operand;
import hvx.core.isa.Property;
import hvx.core.isa.QfloatForms;
import hvx.core.transform.DeadCode;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;

/**
 * Converts each qfloat to an IEEE float where it is made, so that it may be copied and spilled on any version.
 *
 * <pre>
 * %p = vmpy.qf32.sf(%a, %b)        %p = vconv.sf.qf32(vmpy.qf32.sf(%a, %b))
 * call @g()                        call @g()
 * %s = vadd.qf32.mix(%p, %c)       %s = vadd.sf(%p, %c)
 * </pre>
 *
 * What can take nothing but a qfloat, such as a callee, gets one made anew just before it.
 */
final class EagerConversion {
    private enum Format {
        QF32(Integer.SIZE),
        QF16(Short.SIZE);

        final int bits;

        Format(int bits) {
            this.bits = bits;
        }

        static Format of(Operand operand) {
            return operand.lanes().bits() == Integer.SIZE ? QF32 : QF16;
        }

        Value convert(Value qfloat, HvxOps hvx) {
            return hvx.op(HexagonOp.V6_vconv_sf_qf32.forLanes(bits), qfloat);
        }

        /** Adding a negative zero changes no number. */
        Value restore(Value floats, HvxOps hvx) {
            return hvx.op(HexagonOp.V6_vadd_sf.forLanes(bits), floats, hvx.splat(bits, 1L << (bits - 1)));
        }
    }

    /** One register of a value, read in a format. */
    private record Reading(Value value, int half, Format format) {
        Reading of(Value other) {
            return new Reading(other, half, format);
        }
    }

    private final Function function;
    private final Target target;
    private final Map<Reading, Value> converted = new HashMap<>();
    private final Deque<Reading> openPhis = new ArrayDeque<>();
    private final List<Runnable> replacements = Lists.mutable.empty();

    private EagerConversion(Function function, Target target) {
        this.function = function;
        this.target = target;
    }

    static void run(Function function, Target target) {
        EagerConversion converter = new EagerConversion(function, target);
        ListIterable<Instruction> instructions = function.instructions();
        for (Instruction instruction : instructions) {
            if (instruction.is(Opcode.RET) || (instruction.is(Opcode.CALL) && !instruction.callsIntrinsic())) {
                converter.handOver(instruction);
            }
        }
        for (Instruction instruction : instructions) {
            formOf(instruction)
                    .filter(QfloatForms::takesQfloat)
                    .ifPresent(form -> converter.rewrite(instruction, form));
        }
        converter.finish();
        DeadCode.eraseFrom(function);
    }

    private void handOver(Instruction user) {
        HvxOps hvx = HvxOps.before(user, target);
        user.operands().forEachWithIndex((operand, index) -> formatOf(operand)
                .ifPresent(format -> user.setOperand(index, restored(operand, format, hvx))));
    }

    private void rewrite(Instruction user, Form form) {
        HvxOps hvx = HvxOps.before(user, target);
        ListIterable<Value> arguments = Lists.immutable
                .withAll(form.arguments())
                .collectWithIndex((operand, index) -> operand.lanes().isQfloat()
                        ? ieee(new Reading(user.operand(index), 0, Format.of(operand)))
                        : user.operand(index));
        if (QfloatForms.givesQfloat(form)) {

            Value result = hvx.op(QfloatForms.withIeeeArguments(form), arguments.toArray(new Value[0]));
            replacements.add(() -> user.replaceUsesWith(result));
        } else if (user.type().equals(user.operand(0).type())) {
            replacements.add(() -> user.replaceUsesWith(arguments.getOnly()));
        } else {
            user.setOperand(0, restored(user.operand(0), Format.QF32, hvx));
        }
    }

    /** Replacing waits until here, so that a value has one name while it is being followed. */
    private void finish() {
        while (!openPhis.isEmpty()) {
            Reading reading = openPhis.remove();
            Instruction phi = (Instruction) reading.value();
            Instruction twin = (Instruction) requireNonNull(converted.get(reading));
            phi.blocks()
                    .forEachWithIndex((from, index) -> twin.addIncoming(ieee(reading.of(phi.operand(index))), from));
        }
        replacements.forEach(Runnable::run);
    }

    private Value restored(Value value, Format format, HvxOps hvx) {
        Value low = format.restore(ieee(new Reading(value, 0, format)), hvx);
        return value.type().equals(hvx.pairType())
                ? hvx.combine(format.restore(ieee(new Reading(value, 1, format)), hvx), low)
                : low;
    }

    private Value ieee(Reading reading) {
        Value known = converted.get(reading);
        if (known == null) {
            known = convert(reading);
            converted.put(reading, known);
        }
        return known;
    }

    private Value convert(Reading reading) {
        Value value = reading.value();
        if (!(value instanceof Instruction made)) {
            return convertAt(reading, requireNonNull(function.entry().first()));
        } else if (made.is(Opcode.PHI)) {
            openPhis.add(reading);
            return Builder.before(made).phi(HvxOps.before(made, target).registerType());
        } else if (made.is(Opcode.SELECT)) {
            return Builder.before(made)
                    .select(made.operand(0), ieee(reading.of(made.operand(1))), ieee(reading.of(made.operand(2))));
        }
        return switch (made.is(Opcode.FREEZE)
                ? HexagonOp.V6_vassign
                : made.hexagonOp().orElse(HexagonOp.nop)) {
            case V6_vassign, V6_vassignp -> ieee(reading.of(made.operand(0)));
            case V6_lo -> ieee(new Reading(made.operand(0), 0, reading.format()));
            case V6_hi -> ieee(new Reading(made.operand(0), 1, reading.format()));
            case V6_vcombine -> ieee(new Reading(made.operand(1 - reading.half()), 0, reading.format()));
            default -> convertAt(reading, requireNonNull(made.next()));
        };
    }

    private Value convertAt(Reading reading, Instruction position) {
        HvxOps hvx = HvxOps.before(position, target);
        Value value = reading.value();
        Value register =
                !value.type().equals(hvx.pairType()) ? value : reading.half() == 0 ? hvx.low(value) : hvx.high(value);
        return reading.format().convert(register, hvx);
    }

    private static Optional<Form> formOf(Value value) {
        return value instanceof Instruction call ? call.hexagonOp().flatMap(HexagonOp::findForm) : Optional.empty();
    }

    /** Only where all that can reach the value, zeros aside, are qfloat results in that format. Other bits must stay. */
    private static Optional<Format> formatOf(Value value) {
        Set<Optional<Format>> formats = new HashSet<>();
        Set<Value> seen = new HashSet<>(Set.of(value));
        Deque<Value> pending = new ArrayDeque<>(seen);
        while (!pending.isEmpty()) {
            Value source = pending.remove();
            if (source instanceof Instruction made && onlyMoves(made)) {
                Vectors.vectorOperands(made).select(seen::add).each(pending::add);
            } else if (!(source instanceof Constant.Zero) && !source.isUndefined()) {
                formats.add(formOf(source)
                        .filter(QfloatForms::givesQfloat)
                        .map(form -> Format.of(form.results().get(0))));
            }
        }
        return formats.size() == 1 ? formats.iterator().next() : Optional.empty();
    }

    private static boolean onlyMoves(Instruction made) {
        return made.is(Opcode.PHI) || made.is(Opcode.SELECT) || made.is(Opcode.FREEZE) || made.has(Property.COPIES);
    }
}
