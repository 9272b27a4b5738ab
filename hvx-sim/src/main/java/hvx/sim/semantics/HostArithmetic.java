package hvx.sim.semantics;

/**
 * The operators of expressions that generated code calls. A distance for an {@code int} is below 32, and one for a
 * {@code long} may be any.
 */
final class HostArithmetic {
    private HostArithmetic() {}

    static int whereNonzero(long a) {
        return (int) ((a | -a) >> 63);
    }

    /** Lanes choose at random, so there is no branch to mispredict. */
    static int select(int mask, int a, int b) {
        return b ^ ((a ^ b) & mask);
    }

    static long select(int mask, long a, long b) {
        return b ^ ((a ^ b) & mask);
    }

    static int shiftLeft(int a, int distance) {
        return a << distance;
    }

    static long shiftLeft(long a, long distance) {
        return distance < Long.SIZE ? a << distance : 0;
    }

    static int shiftRight(int a, int distance) {
        return a >> distance;
    }

    static long shiftRight(long a, long distance) {
        return a >> Math.min((int) distance, Long.SIZE - 1);
    }

    static long shiftRightUnsigned(long a, long distance) {
        return distance < Long.SIZE ? a >>> distance : 0;
    }

    static int round(int a, int distance) {
        return (a >> distance) + (a << 1 >> distance & 1);
    }

    static long round(long a, long distance) {
        return distance == 0 ? a : shiftRight(a, distance) + (shiftRight(a, distance - 1) & 1);
    }

    static int min(int a, int b) {
        return Math.min(a, b);
    }

    static long min(long a, long b) {
        return Math.min(a, b);
    }

    static long minUnsigned(long a, long b) {
        return lessUnsigned(a, b) != 0 ? a : b;
    }

    static int max(int a, int b) {
        return Math.max(a, b);
    }

    static long max(long a, long b) {
        return Math.max(a, b);
    }

    static long maxUnsigned(long a, long b) {
        return lessUnsigned(a, b) != 0 ? b : a;
    }

    static int abs(int a) {
        return Math.abs(a);
    }

    static long abs(long a) {
        return Math.abs(a);
    }

    static long equal(long a, long b) {
        return a == b ? 1 : 0;
    }

    static long less(long a, long b) {
        return a < b ? 1 : 0;
    }

    static long lessUnsigned(long a, long b) {
        return less(a ^ Long.MIN_VALUE, b ^ Long.MIN_VALUE);
    }

    static long length(long a) {
        return lengthUnsigned(a ^ a >> 63);
    }

    static long lengthUnsigned(long a) {
        return (long) Long.SIZE - Long.numberOfLeadingZeros(a);
    }

    static long popcount(long a) {
        return Long.bitCount(a);
    }
}
