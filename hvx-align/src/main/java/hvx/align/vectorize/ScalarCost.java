package hvx.align.vectorize;

import hvx.align.nest.Nest;
import hvx.align.nest.Remainder;
import hvx.core.analysis.Evolution;
import hvx.core.analysis.KnownBits;
import hvx.core.analysis.Linear;
import hvx.core.graph.Loop;
import hvx.core.ir.Block;
import hvx.core.ir.Constant;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.timing.Demand;
import java.util.OptionalInt;
import java.util.OptionalLong;

/** The modelled cycles of scalar loops, and how often loops are taken to run. */
final class ScalarCost {
    private static final int USUAL_TRIPS = 256;
    private static final int DIVISION = 40;

    private ScalarCost() {}

    /** For one iteration, without its inner loops. A branch ends a packet, and keeps the loop from being pipelined. */
    static double cycles(Loop<Block> loop, Evolution evolution) {
        return loop.ownBlocks().size()
                - 1.0
                + Math.max(
                        1,
                        loop.ownBlocks()
                                .flatCollect(Block::instructions)
                                .reject(each ->
                                        evolution.constantStep(each, loop).isPresent())
                                .injectInto(Demand.NONE, (sum, each) -> sum.plus(demand(each)))
                                .packets());
    }

    /** A constant count, half the most that the limit's bits allow, or else a guess. */
    static double trips(Nest nest, Loop<Block> level) {
        OptionalInt constant = nest.constantTrips(level);
        if (constant.isPresent()) {
            return constant.getAsInt();
        }
        OptionalLong most = Remainder.mostTrips(level, nest.analyses().flow());
        if (most.isPresent()) {
            return Math.ceil(most.getAsLong() / 2.0);
        }
        return nest.tripCount(level)
                .filter(count -> count.step() > 0
                        && KnownBits.covers(count.limit().type())
                        && nest.sum(count.counter()).atStartOf(level).equals(Linear.of(count.step())))
                .map(count -> Math.ceil(
                        new KnownBits().of(count.limit()).unsigned().max().doubleValue() / count.step() / 2))
                .map(half -> Math.max(1, Math.min(half, USUAL_TRIPS)))
                .orElse((double) USUAL_TRIPS);
    }

    static double usualTrips() {
        return USUAL_TRIPS;
    }

    private static Demand demand(Instruction each) {
        return switch (each.opcode()) {
            case PHI, BR, ZEXT, SEXT, TRUNC, BITCAST, FREEZE -> Demand.NONE;
            case LOAD, STORE -> Demand.SCALAR_ACCESS;
            case UDIV, SDIV, UREM, SREM, FDIV ->
                Demand.SCALAR_UPPER.times(each.operand(1) instanceof Constant.Int ? 2 : DIVISION);
            case ADD, SUB, AND, OR, XOR, ICMP, SELECT, GETELEMENTPTR -> Demand.SCALAR;
            default -> each.calls(Intrinsic.SQRT) ? Demand.SCALAR_UPPER.times(DIVISION) : Demand.SCALAR_UPPER;
        };
    }
}
