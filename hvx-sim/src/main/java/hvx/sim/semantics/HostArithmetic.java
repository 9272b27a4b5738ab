package hvx.sim.semantics;

/**
 * The operators of expressions that generated code calls. A distance for an {@code int} is below 32, and one for a
 * {@code long} may be any.
 */
public final class HostArithmetic {
    private HostArithmetic() {}

    public static int whereNonzero(long a) {
        return (int) ((a | -a) >> 63);
    }

    /** Lanes choose at random, so there is no branch to mispredict. */
    public static int select(int mask, int a, int b) {
        return b ^ ((a ^ b) & mask);
    }

    public static long select(int mask, long a, long b) {
        return b ^ ((a ^ b) & mask);
    }

    public static int shiftLeft(int a, int distance) {
        return a << distance;
    }

    public static long shiftLeft(long a, long distance) {
        return distance < Long.SIZE ? a << distance : 0;
    }

    public static int shiftRight(int a, int distance) {
        return a >> distance;
    }

    public static long shiftRight(long a, long distance) {
        return a >> Math.min((int) distance, Long.SIZE - 1);
    }

    public static long shiftRightUnsigned(long a, long distance) {
        return distance < Long.SIZE ? a >>> distance : 0;
    }

    public static int round(int a, int distance) {
        return (a >> distance) + (a << 1 >> distance & 1);
    }

    public static long round(long a, long distance) {
        return distance == 0 ? a : shiftRight(a, distance) + (shiftRight(a, distance - 1) & 1);
    }

    public static int min(int a, int b) {
        return Math.min(a, b);
    }

    public static long min(long a, long b) {
        return Math.min(a, b);
    }

    public static long minUnsigned(long a, long b) {
        return lessUnsigned(a, b) != 0 ? a : b;
    }

    public static int max(int a, int b) {
        return Math.max(a, b);
    }

    public static long max(long a, long b) {
        return Math.max(a, b);
    }

    public static long maxUnsigned(long a, long b) {
        return lessUnsigned(a, b) != 0 ? b : a;
    }

    public static int abs(int a) {
        return Math.abs(a);
    }

    public static long abs(long a) {
        return Math.abs(a);
    }

    public static long equal(long a, long b) {
        return a == b ? 1 : 0;
    }

    public static long less(long a, long b) {
        return a < b ? 1 : 0;
    }

    public static long lessUnsigned(long a, long b) {
        return less(a ^ Long.MIN_VALUE, b ^ Long.MIN_VALUE);
    }

    public static long length(long a) {
        return lengthUnsigned(a ^ a >> 63);
    }

    public static long lengthUnsigned(long a) {
        return (long) Long.SIZE - Long.numberOfLeadingZeros(a);
    }

    public static long popcount(long a) {
        return Long.bitCount(a);
    }
}
