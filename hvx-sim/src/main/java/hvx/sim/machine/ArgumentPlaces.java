package hvx.sim.machine;

/**
 * The Hexagon ABI's rule for where each next argument travels. Pairs take even registers. A scalar register that is
 * skipped stays unused, whereas a later vector fills a skipped vector register.
 */
final class ArgumentPlaces {
    static final int ON_STACK = -1;

    private static final int SCALARS = 6;
    private static final int VECTORS = 16;

    private int nextScalar;
    private int usedVectors;
    private int stackBytes;

    /** The first of one or two scalar registers, or {@link #ON_STACK}. */
    int scalar(int count) {
        int first = (nextScalar + count - 1) & -count;
        nextScalar = Math.min(SCALARS, first + count);
        return first < SCALARS ? first : ON_STACK;
    }

    /** The first of one or two vector registers, or {@link #ON_STACK}. */
    int vector(int count) {
        for (int first = 0; first < VECTORS; first += count) {
            int wanted = ((1 << count) - 1) << first;
            if ((usedVectors & wanted) == 0) {
                usedVectors |= wanted;
                return first;
            }
        }
        return ON_STACK;
    }

    /** Sends all later scalars to the stack. */
    void closeRegisters() {
        nextScalar = SCALARS;
    }

    /** The offset from the stack pointer of an argument that got no register. */
    int stack(int size, int alignment) {
        int offset = (stackBytes + alignment - 1) & -alignment;
        stackBytes = offset + size;
        return offset;
    }

    int stackBytes() {
        return stackBytes;
    }
}
