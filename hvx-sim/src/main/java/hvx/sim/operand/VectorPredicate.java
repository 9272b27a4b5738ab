package hvx.sim.operand;

import java.util.HexFormat;
import java.util.function.LongSupplier;

/** A Q register, kept as a vector in which each byte is zero or all ones, so that it can be computed like one. */
public record VectorPredicate(Vector mask) implements VectorDatum {
    private static final long ONE_BIT_OF_EACH_BYTE = 0x8040_2010_0804_0201L;
    private static final long BYTE_ONES = 0x0101_0101_0101_0101L;

    public VectorPredicate(int vectorBytes) {
        this(new Vector(vectorBytes));
    }

    /** The length of the vectors that this masks. */
    public int bytes() {
        return mask.bytes();
    }

    public boolean get(int i) {
        return mask.array()[i] != 0;
    }

    public void set(int i, boolean value) {
        mask.setByte(i, value ? -1 : 0);
    }

    /** The bits for the 64 bytes from {@code 64 * k} on. */
    public long chunk(int k) {
        long bits = 0;
        for (int i = 0; i < Long.BYTES; i++) {
            long eight = Vector.getLong(mask.array(), Long.BYTES * k + i) & ONE_BIT_OF_EACH_BYTE;
            bits |= ((eight * BYTE_ONES) >>> 56) << (Byte.SIZE * i);
        }
        return bits;
    }

    /** Draws one number for each 64 bytes. */
    public void fill(LongSupplier chunks) {
        long bits = 0;
        for (int i = 0; i < bytes(); i++) {
            bits = i % Long.SIZE == 0 ? chunks.getAsLong() : bits >>> 1;
            set(i, (bits & 1) != 0);
        }
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        for (int k = 0; k < bytes() / Long.SIZE; k++) {
            text.append(HexFormat.of().toHexDigits(Long.reverseBytes(chunk(k))));
        }
        return text.toString();
    }
}
