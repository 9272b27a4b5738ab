package hvx.align.nest;

import hvx.core.analysis.Guards;
import hvx.core.graph.ControlFlow;
import hvx.core.graph.Loop;
import hvx.core.ir.Block;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Flag;
import hvx.core.ir.Instruction;
import hvx.core.ir.Numbers;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.OptionalLong;

/**
 * Bounds the loops that clang puts after a wide one. Each counts from {@code n} with some low bits cleared, to {@code n} with fewer
 * cleared, as from {@code n & -256} to {@code n & -128}.
 */
public final class Remainder {
    private static final long ALL_BITS = (1L << Integer.SIZE) - 1;

    private final ControlFlow<Block> flow;
    private final Value count;
    private final long kept;

    private Remainder(Value end, ControlFlow<Block> flow, Block header) {
        this.flow = flow;
        OptionalLong mask = mask(end);
        this.count = mask.isPresent() ? ((Instruction) end).operand(0) : end;
        // clang clears the sign bit of a start too, where it knows that the count is positive.
        boolean isPositive = new Guards(flow).imply(Comparison.SGE, count, Constant.i32(0), header);
        this.kept = mask.orElse(isPositive ? Integer.MAX_VALUE : ALL_BITS);
    }

    /** Empty unless the loop is of that kind. A counter that missed its end would be poison. */
    public static OptionalLong mostTrips(Loop<Block> loop, ControlFlow<Block> flow) {
        Block header = loop.header();
        Instruction branch = Nest.latch(loop).terminator();
        if (!(loop.latches().size() == 1
                && branch.is(Opcode.BR)
                && branch.operandCount() == 1
                && !branch.blocks().getFirst().equals(header)
                && branch.operand(0) instanceof Instruction test
                && Comparison.EQ.equals(test.detail())
                && test.operand(0) instanceof Instruction next
                && next.is(Opcode.ADD)
                && next.has(Flag.NUW)
                && next.type().equals(Type.I32)
                && next.operand(1) instanceof Constant.Int step
                && step.value() > 0
                && next.operand(0) instanceof Instruction counter
                && header.phis().contains(counter)
                && counter.incoming(branch.block()).equals(next))) {
            return OptionalLong.empty();
        }
        Remainder remainder = new Remainder(test.operand(1), flow, header);
        long distance = counter.blocks()
                .reject(branch.block()::equals)
                .collectLong(from -> remainder.bitsLeft(counter.incoming(from), from, header, true))
                .max();

        return remainder.isFixedBefore(header) && distance < Short.MAX_VALUE
                ? OptionalLong.of(Math.max(1, distance / step.value()))
                : OptionalLong.empty();
    }

    /** The bits that may be set in the distance to the end, from a start that comes along this edge. */
    private long bitsLeft(Value start, Block from, Block to, boolean opensPhi) {
        if (opensPhi && start instanceof Instruction phi && phi.is(Opcode.PHI) && isFixedBefore(phi.block())) {
            return phi.blocks()
                    .collectLong(source -> bitsLeft(phi.incoming(source), source, phi.block(), false))
                    .max();
        }
        OptionalLong fewer = Numbers.is(start, 0) ? OptionalLong.of(0) : maskOfCount(start);
        return fewer.isPresent() && (fewer.getAsLong() & ~kept) == 0
                ? kept & ~fewer.getAsLong() & ~clearedOn(from, to)
                : ALL_BITS;
    }

    private boolean isFixedBefore(Block block) {
        return !(count instanceof Instruction defined)
                || (!defined.block().equals(block) && flow.dominators().dominates(defined.block(), block));
    }

    /** The bits of the count that the branch to a block shows to be zero. */
    private long clearedOn(Block from, Block to) {
        Instruction branch = from.terminator();
        if (!(branch.is(Opcode.BR)
                && branch.blocks().lastIndexOf(to) == 0
                && branch.operandCount() == 1
                && branch.operand(0) instanceof Instruction test
                && test.is(Opcode.ICMP)
                && test.operand(1) instanceof Constant.Int bound)) {
            return 0;
        }
        if (test.detail() == Comparison.ULT && test.operand(0).equals(count) && Long.bitCount(bound.unsigned()) == 1) {
            return -bound.unsigned();
        }
        return test.detail() == Comparison.EQ && bound.value() == 0
                ? maskOfCount(test.operand(0)).orElse(0)
                : 0;
    }

    private OptionalLong maskOfCount(Value value) {
        return mask(value).stream()
                .filter(mask -> ((Instruction) value).operand(0).equals(count))
                .findFirst();
    }

    private static OptionalLong mask(Value value) {
        return value instanceof Instruction and && and.is(Opcode.AND) && and.operand(1) instanceof Constant.Int mask
                ? OptionalLong.of(mask.unsigned())
                : OptionalLong.empty();
    }
}
