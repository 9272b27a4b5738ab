package hvx.sim.interpreter.value;

/**
 * How the other side computed a value in qfloat.
 *
 * @param hasQfloatFactors whether it multiplied qfloats, which are not normalised
 * @param sums at most how many sums lie in a row behind the value
 */
public record QfloatHistory(LaneFormat format, boolean hasQfloatFactors, long sums) {
    /** For a value with these {@linkplain Marks marks}. The count is rounded up, so that few runs serve all values. */
    public static QfloatHistory of(int marks, long sums) {
        return new QfloatHistory(
                (marks & Marks.THROUGH_QF16) == 0 ? LaneFormat.QF32 : LaneFormat.QF16,
                (marks & Marks.QFLOAT_FACTOR) != 0,
                Long.highestOneBit(2 * Math.max(1, sums) - 1));
    }

    public static QfloatHistory atWorst(LaneFormat format) {
        return new QfloatHistory(format, true, Long.MAX_VALUE);
    }
}
