package hvx.core.meaning;

import java.math.BigInteger;
import java.util.List;

/** The operators of expressions. They work on exact integers, so none overflows. No distance is negative. */
public enum LaneOperator {
    ADD,
    SUBTRACT,
    MULTIPLY,
    AND,
    OR,
    XOR,
    SHIFT_LEFT,
    /** Rounds down. */
    SHIFT_RIGHT,
    /** Shifts right, rounding halves up. */
    ROUND,
    MIN,
    MAX,
    ABS,
    /** 1 or 0. */
    EQUAL,
    /** 1 or 0. */
    LESS,
    /** The second operand, or the third if the first is zero. */
    SELECT,
    /** How many bits are left without the leading zeros or, of a negative number, the leading ones. */
    LENGTH,
    /** Of a number that is not negative. */
    POPCOUNT;

    /** The second and the third operand count only if the operator has them. */
    BigInteger apply(BigInteger a, BigInteger b, BigInteger c) {
        return switch (this) {
            case ADD -> a.add(b);
            case SUBTRACT -> a.subtract(b);
            case MULTIPLY -> a.multiply(b);
            case AND -> a.and(b);
            case OR -> a.or(b);
            case XOR -> a.xor(b);
            case SHIFT_LEFT -> a.shiftLeft(b.intValueExact());
            case SHIFT_RIGHT -> a.shiftRight(b.intValueExact());
            case ROUND ->
                a.shiftLeft(1).shiftRight(b.intValueExact()).add(BigInteger.ONE).shiftRight(1);
            case MIN -> a.min(b);
            case MAX -> a.max(b);
            case ABS -> a.abs();
            case EQUAL -> a.equals(b) ? BigInteger.ONE : BigInteger.ZERO;
            case LESS -> a.compareTo(b) < 0 ? BigInteger.ONE : BigInteger.ZERO;
            case SELECT -> a.signum() != 0 ? b : c;
            case LENGTH -> BigInteger.valueOf(a.bitLength());
            case POPCOUNT -> BigInteger.valueOf(a.bitCount());
        };
    }

    /** Holds every value that the result can have. */
    Interval range(List<Interval> operands) {
        Interval a = operands.get(0);
        Interval b = operands.get(operands.size() - 1);
        return switch (this) {
            case ADD, SUBTRACT, MULTIPLY, SHIFT_LEFT, SHIFT_RIGHT, ROUND, MIN, MAX, LESS -> atCorners(a, b);
            case AND, OR, XOR -> ofBitwise(a, b);
            case ABS -> new Interval(BigInteger.ZERO, a.min().abs().max(a.max().abs()));
            case EQUAL -> Interval.of(0, 1);
            case SELECT -> operands.get(1).union(b);
            case LENGTH, POPCOUNT -> Interval.of(0, a.bits());
        };
    }

    /** For an operator that only rises or only falls with each operand while the other stays. */
    private Interval atCorners(Interval a, Interval b) {
        return a.corners(b, (one, other) -> apply(one, other, BigInteger.ZERO));
    }

    private Interval ofBitwise(Interval a, Interval b) {
        Interval both = a.union(b);
        if (this != AND || (a.hasNegatives() && b.hasNegatives())) {
            return new IntType(both.bits(), both.hasNegatives()).range();
        }
        BigInteger max = a.hasNegatives()
                ? b.max()
                : b.hasNegatives() ? a.max() : a.max().min(b.max());
        return new Interval(BigInteger.ZERO, max);
    }
}
