package hvx.core.meaning;

import hvx.core.meaning.LaneExpr.Apply;
import hvx.core.meaning.LaneExpr.Index;
import hvx.core.meaning.LaneExpr.Read;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * What an instruction computes, for one vector length. Each assignment sees the arguments as they were before.
 *
 * @param arguments in the order of the intrinsic; an accumulator is both an argument and a result
 * @param assignments one for each result, and two for a pair of vectors, in the order of the results
 */
public record Meaning(List<ValueKind> results, List<ValueKind> arguments, List<LaneAssignment> assignments) {
    /** Results as unsigned numbers, and whether the sticky overflow bit gets set. */
    public record Outcome(List<BigInteger> results, boolean overflows) {}

    /** Throws an {@link IllegalArgumentException} if the text is wrong. */
    public static Meaning parse(String text, MeaningOperands operands) {
        return new MeaningParser(operands).parse(text);
    }

    public boolean mayOverflow() {
        return assignments.stream().anyMatch(LaneAssignment::mayOverflow);
    }

    /** Computes exactly, and slowly. Each operand is the number that its bits spell, with lane 0 lowest. */
    public Outcome evaluate(List<BigInteger> values) {
        BigInteger[] outputs = new BigInteger[results.size()];
        Arrays.fill(outputs, BigInteger.ZERO);
        boolean overflows = false;
        for (LaneAssignment assignment : assignments) {
            OperandPart target = assignment.target();
            for (int lane = 0; lane < assignment.lanes(); lane++) {
                LaneEvaluator evaluator = new LaneEvaluator(values, lane, new IdentityHashMap<>());
                BigInteger bits = evaluator
                        .valueOf(assignment.value())
                        .and(assignment.type().mask());
                int place =
                        target.half() * target.bits() + lane * assignment.type().bits();
                outputs[target.position()] = outputs[target.position()].or(bits.shiftLeft(place));
                overflows |= evaluator.valueOf(assignment.overflow()).signum() != 0;
            }
        }
        return new Outcome(List.of(outputs), overflows);
    }

    private record LaneEvaluator(List<BigInteger> values, int lane, Map<LaneExpr, BigInteger> known) {
        BigInteger valueOf(LaneExpr expr) {
            BigInteger value = known.get(expr);
            if (value == null) {
                value = compute(expr);
                known.put(expr, value);
            }
            return value;
        }

        private BigInteger compute(LaneExpr expr) {
            if (expr instanceof Apply apply) {
                int last = apply.operands().size() - 1;
                BigInteger second = valueOf(apply.operand(Math.min(1, last)));
                return apply.operator().apply(valueOf(apply.operand(0)), second, valueOf(apply.operand(last)));
            } else if (expr instanceof Read read) {
                OperandPart source = read.source();
                int index = Math.floorMod(valueOf(read.index()).intValue(), read.lanes());
                int place = source.half() * source.bits() + index * read.type().bits();
                return read.type().wrap(values.get(source.position()).shiftRight(place));
            } else if (expr instanceof Index index) {
                return BigInteger.valueOf((long) index.scale() * lane + index.offset());
            }
            return ((LaneExpr.Constant) expr).value();
        }
    }
}
