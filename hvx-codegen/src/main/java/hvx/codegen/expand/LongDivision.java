package hvx.codegen.expand;

import static hvx.core.ir.Shapes.bits;
import static hvx.core.ir.Shapes.isVector;

import hvx.codegen.emit.StructuredFlow;
import hvx.codegen.legal.Legalization;
import hvx.core.ir.Builder;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Instruction;
import hvx.core.ir.Numbers;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Value;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;

/** Division one bit at a time, which is right for any type: unrolled for vectors, and as a loop for wide scalars. */
public final class LongDivision {
    /** The dividend's bits leave the top of {@code bits} as the quotient's come in at the bottom. */
    private record State(Value remainder, Value bits) {
        State next(Value divisor, Builder ir) {
            Value carried = ir.compare(Comparison.SLT, remainder, 0);
            Value doubled = ir.or(ir.add(remainder, remainder), ir.lshr(bits, Shapes.bits(bits) - 1));
            Value fits = ir.or(carried, ir.compare(Comparison.UGE, doubled, divisor));
            return new State(
                    ir.select(fits, ir.sub(doubled, divisor), doubled),
                    ir.sub(ir.add(bits, bits), ir.sext(fits, Shapes.bits(bits))));
        }
    }

    private LongDivision() {}

    static Value unrolled(Instruction division, Legalization job, Builder ir) {
        job.remark(division, division.opcode() + " on " + division.type() + " is done a bit at a time");
        Value divisor = magnitude(division, 1, ir);
        State state = start(division, ir);
        for (int bit = 0; bit < bits(division); bit++) {
            state = state.next(divisor, ir);
        }
        return result(division, state, ir);
    }

    /** Replaces the divisions that no library routine does. */
    public static void replaceWideScalars(Legalization job) {
        for (Instruction instruction : job.function().instructions()) {
            if (instruction.opcode().divides() && !isVector(instruction) && bits(instruction) > Long.SIZE) {
                instruction.replaceUsesWith(looped(instruction));
                instruction.erase();
            }
        }
    }

    private static Value looped(Instruction division) {
        StructuredFlow flow = new StructuredFlow(division);
        Value divisor = magnitude(division, 1, flow.ir());
        State start = start(division, flow.ir());
        ListIterable<Value> end =
                flow.repeat(bits(division), Lists.fixedSize.of(start.remainder(), start.bits()), (step, state) -> {
                    State next = new State(state.getFirst(), state.getLast()).next(divisor, flow.ir());
                    return Lists.fixedSize.of(next.remainder(), next.bits());
                });
        return result(division, new State(end.getFirst(), end.getLast()), flow.ir());
    }

    private static State start(Instruction division, Builder ir) {
        return new State(Numbers.of(division.type(), 0), magnitude(division, 0, ir));
    }

    private static Value result(Instruction division, State state, Builder ir) {
        return switch (division.opcode()) {
            case UDIV -> state.bits();
            case UREM -> state.remainder();
            case SDIV -> ir.negateWhere(ir.sign(ir.xor(division.operand(0), division.operand(1))), state.bits());
            default -> ir.negateWhere(ir.sign(division.operand(0)), state.remainder());
        };
    }

    private static Value magnitude(Instruction division, int operand, Builder ir) {
        Value value = division.operand(operand);
        return division.is(Opcode.SDIV) || division.is(Opcode.SREM) ? ir.negateWhere(ir.sign(value), value) : value;
    }
}
