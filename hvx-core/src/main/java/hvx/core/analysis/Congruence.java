package hvx.core.analysis;

import java.util.OptionalInt;

/** What is known of a number's low bits: it leaves {@code remainder} when divided by {@code modulus}, a power of two. */
public record Congruence(int modulus, int remainder) {
    private static final int LARGEST_MODULUS = 1 << 12;

    public static final Congruence UNKNOWN = new Congruence(1, 0);

    public Congruence {
        modulus = Integer.lowestOneBit(modulus | LARGEST_MODULUS);
        remainder &= modulus - 1;
    }

    public static Congruence exactly(int value) {
        return new Congruence(LARGEST_MODULUS, value);
    }

    public static Congruence multipleOf(int factor) {
        return new Congruence(factor, 0);
    }

    /** The largest power of two that surely divides the number. */
    public int alignment() {
        return Integer.lowestOneBit(remainder | modulus);
    }

    /** The remainder by a power of two, if it is known. */
    public OptionalInt modulo(int divisor) {
        return modulus >= divisor ? OptionalInt.of(remainder & (divisor - 1)) : OptionalInt.empty();
    }

    public Congruence plus(Congruence other) {
        return new Congruence(Math.min(modulus, other.modulus), remainder + other.remainder);
    }

    public Congruence plus(int constant) {
        return new Congruence(modulus, remainder + constant);
    }

    public Congruence times(int factor) {
        return times(exactly(factor));
    }

    public Congruence times(Congruence other) {
        return new Congruence(
                Math.min(modulus * other.alignment(), other.modulus * alignment()), remainder * other.remainder);
    }

    public Congruence and(Congruence other) {
        int known = ((modulus - 1) & (other.modulus - 1)) | zeros() | other.zeros();
        return new Congruence(~known, remainder & other.remainder);
    }

    public Congruence or(Congruence other) {
        return not().and(other.not()).not();
    }

    /** What holds of a number that obeys this or the other. */
    public Congruence either(Congruence other) {
        return new Congruence(modulus | other.modulus | (remainder ^ other.remainder), remainder);
    }

    /** What holds of a number that obeys both. */
    public Congruence both(Congruence other) {
        return modulus >= other.modulus ? this : other;
    }

    /** The bits that are known to be clear. */
    int zeros() {
        return ~remainder & (modulus - 1);
    }

    private Congruence not() {
        return new Congruence(modulus, ~remainder);
    }
}
