package hvx.sim.verify.feedback;

import java.util.stream.LongStream;

/** The two numbers that one lane of a comparison saw. */
public record ComparedPair(NumberType lane, long left, long right) {
    public enum Order {
        BELOW,
        EQUAL,
        ABOVE,
        UNORDERED
    }

    public Order order() {
        double gap = gap();
        boolean isEqual = gap == 0 || (Double.isInfinite(lane.real(left)) && left == right);
        return isEqual ? Order.EQUAL : gap < 0 ? Order.BELOW : gap > 0 ? Order.ABOVE : Order.UNORDERED;
    }

    /** How far the left lies above the right. */
    public double gap() {
        double rough = lane.real(left) - lane.real(right);
        // A double drops the low bits of two long integers that lie close.
        return lane.isFloat() || Math.abs(rough) > 0x1p52 ? rough : lane.rank(left) - lane.rank(right);
    }

    /** Whether either is this number, perhaps widened. */
    public boolean hasCopyOf(NumberType other, long value) {
        return LongStream.of(other.cut(value), other.signed(value))
                .map(lane::cut)
                .anyMatch(copy -> copy == left || copy == right);
    }

    /** The difference of the bits, which wraps as the lane does. */
    public long bitGap() {
        return lane.signed(left - right);
    }
}
