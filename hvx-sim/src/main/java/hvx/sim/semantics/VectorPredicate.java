package hvx.sim.semantics;

/** A Q register: one bit for each byte of a vector. */
public final class VectorPredicate implements VectorDatum {
    private final Vector bits;

    public VectorPredicate(int vectorBytes) {
        bits = new Vector(vectorBytes / Byte.SIZE);
    }

    /** The length of the vectors that this masks. */
    public int bytes() {
        return bits.bytes() * Byte.SIZE;
    }

    public boolean get(int i) {
        return (bits.signedByte(i >> 3) >> (i & 7) & 1) != 0;
    }

    public void set(int i, boolean value) {
        int others = bits.signedByte(i >> 3) & ~(1 << (i & 7));
        bits.setByte(i >> 3, value ? others | 1 << (i & 7) : others);
    }

    public int chunks() {
        return bits.doubleWords();
    }

    /** The bits for the 64 bytes from {@code 64 * k} on. */
    public long chunk(int k) {
        return bits.doubleWord(k);
    }

    public void setChunk(int k, long value) {
        bits.setDoubleWord(k, value);
    }

    /** The bits for double word {@code i} of a vector, each widened to a byte. */
    long byteMask(int i) {
        return Packed.byteMask(bits.unsignedByte(i));
    }

    void setByteMask(int i, long mask) {
        bits.setByte(i, Packed.topBitOfEachByte(mask));
    }

    public void copyFrom(VectorPredicate source) {
        bits.copyFrom(source.bits);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof VectorPredicate predicate && bits.equals(predicate.bits);
    }

    @Override
    public int hashCode() {
        return bits.hashCode();
    }

    @Override
    public String toString() {
        return bits.toString();
    }
}
