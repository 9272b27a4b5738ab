package hvx.align.version;

import hvx.align.address.Span;
import hvx.align.loop.Stream;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.loop.FirstIteration;
import java.util.LinkedHashMap;
import java.util.Map;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;

/**
 * A test that two streams do not overlap in a way that the fast version of a loop would change. The second's start,
 * less the first's, must lie outside a fixed range in every iteration.
 */
record OverlapTest(Stream one, Stream other, Span unsafe) {
    /** Tests with the same gain and width share one comparison, of their least distance. */
    private record Limit(int gain, int width) {
        /** The range grows by what the distance gains, and with very many trips that would wrap round. */
        Value isBelow(Value distance, Builder ir, Value trips) {
            if (gain == 0) {
                return ir.compare(Comparison.UGE, distance, Constant.i32(width));
            }
            return ir.binary(
                    Opcode.AND,
                    ir.compare(Comparison.UGE, distance, ir.add(ir.binary(Opcode.MUL, trips, gain), width)),
                    ir.compare(Comparison.ULE, trips, Constant.i32(Integer.MAX_VALUE / gain)));
        }
    }

    static Value allPass(ListIterable<OverlapTest> tests, Builder ir, FirstIteration first, Value trips) {
        Map<Limit, MutableList<OverlapTest>> byLimit = new LinkedHashMap<>();
        tests.each(test -> byLimit.computeIfAbsent(test.limit(), limit -> Lists.mutable.empty())
                .add(test));
        Value passes = Constant.TRUE;
        for (Map.Entry<Limit, MutableList<OverlapTest>> alike : byLimit.entrySet()) {
            passes = ir.binary(
                    Opcode.AND, passes, alike.getKey().isBelow(least(alike.getValue(), ir, first), ir, trips));
        }
        return passes;
    }

    /** As a balanced tree, with each leaf made only when it is needed, since registers may be scarce. */
    private static Value least(ListIterable<OverlapTest> tests, Builder ir, FirstIteration first) {
        int half = tests.size() / 2;
        return half == 0
                ? tests.getOnly().distance(ir, first)
                : ir.call(
                        Intrinsic.UMIN,
                        Type.I32,
                        least(tests.take(half), ir, first),
                        least(tests.drop(half), ir, first));
    }

    /** What each iteration adds to the distance. */
    int gain() {
        return other.step() - one.step();
    }

    private Limit limit() {
        return new Limit(Math.abs(gain()), (int) unsafe.length());
    }

    /** Measures from the end of the range that the second stream moves away from. */
    private Value distance(Builder ir, FirstIteration first) {
        Value start = ir.address(one.emitStart(ir, first));
        Value otherStart = ir.address(other.emitStart(ir, first));
        return gain() > 0
                ? ir.binary(Opcode.SUB, ir.add(start, unsafe.end() - 1), otherStart)
                : ir.binary(Opcode.SUB, otherStart, ir.add(start, unsafe.start()));
    }
}
