package hvx.sim.memory;

/** Numbers of up to eight bytes in arrays. */
public final class LittleEndian {
    private LittleEndian() {}

    /** Extends with zeroes. */
    public static long get(byte[] bytes, int offset, int size) {
        long value = 0;
        for (int index = size - 1; index >= 0; index--) {
            value = value << Byte.SIZE | Byte.toUnsignedLong(bytes[offset + index]);
        }
        return value;
    }

    public static void put(byte[] bytes, int offset, int size, long value) {
        System.arraycopy(of(value, size), 0, bytes, offset, size);
    }

    /** The low bytes of a number, extended with its sign past the eighth. */
    public static byte[] of(long value, int size) {
        byte[] bytes = new byte[size];
        for (int index = 0; index < size; index++) {
            bytes[index] = (byte) (value >> Math.min(Byte.SIZE * index, Long.SIZE - 1));
        }
        return bytes;
    }
}
