package hvx.testkit.program;

/** An integer type, or with any lanes, a vector of them. */
record Kind(int lanes, int bits) {
    static final Kind BIT = new Kind(0, 1);
    static final Kind BYTE = new Kind(0, 8);
    static final Kind WORD = new Kind(0, 32);
    static final Kind PAIR = new Kind(0, 64);

    boolean isVector() {
        return lanes > 0;
    }

    Kind lane() {
        return new Kind(0, bits);
    }

    Kind withBits(int other) {
        return new Kind(lanes, other);
    }

    int bytes() {
        return (allBits() + 7) / 8;
    }

    int allBits() {
        return Math.max(1, lanes) * bits;
    }

    /** The number in each lane. */
    String constant(long value) {
        long wrapped = value << -bits >> -bits;
        String number = bits == 1 ? Boolean.toString(wrapped != 0) : Long.toString(wrapped);
        return isVector() ? "splat (i" + bits + " " + number + ")" : number;
    }

    /** As in the name of an intrinsic. */
    String suffix() {
        return (isVector() ? "v" + lanes : "") + "i" + bits;
    }

    @Override
    public String toString() {
        return isVector() ? "<" + lanes + " x i" + bits + ">" : "i" + bits;
    }
}
