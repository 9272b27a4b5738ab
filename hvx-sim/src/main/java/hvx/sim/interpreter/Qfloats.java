package hvx.sim.interpreter;

/**
 * How the other side computed a value in qfloat.
 *
 * @param hasQfloatFactors whether it multiplied qfloats, which are not normalised
 * @param sums at most how many sums lie in a row behind the value
 */
public record Qfloats(LaneFormat format, boolean hasQfloatFactors, long sums) {
    /** For a value with these {@linkplain Marks marks}. The count is rounded up, so that few runs serve all values. */
    public static Qfloats of(int marks, long sums) {
        return new Qfloats(
                (marks & Marks.THROUGH_QF16) == 0 ? LaneFormat.QF32 : LaneFormat.QF16,
                (marks & Marks.QFLOAT_FACTOR) != 0,
                Long.highestOneBit(2 * Math.max(1, sums) - 1));
    }

    static Qfloats atWorst(LaneFormat format) {
        return new Qfloats(format, true, Long.MAX_VALUE);
    }
}
