package hvx.sim.semantics;

/** A binary operation, as in {@code Rx += ...} or {@code Qx |= ...}. */
enum Operator {
    ADD,
    SUB,
    AND,
    OR,
    XOR;

    // Comparing constants folds away in compiled code; a switch on an enum does not.
    long apply(long a, long b) {
        if (this == ADD) {
            return a + b;
        } else if (this == SUB) {
            return a - b;
        } else if (this == AND) {
            return a & b;
        }
        return this == OR ? a | b : a ^ b;
    }

    int apply(int a, int b) {
        return (int) apply((long) a, (long) b);
    }
}
