package hvx.sim.semantics;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HexFormat;

/** A vector register of 64 or 128 bytes. Lanes are little-endian and numbered from the lowest address. */
public final class Vector implements VectorDatum {
    private static final VarHandle HALVES = view(short[].class);
    private static final VarHandle WORDS = view(int[].class);
    private static final VarHandle DOUBLE_WORDS = view(long[].class);

    private final byte[] array;

    public Vector(int vectorBytes) {
        this(new byte[vectorBytes]);
    }

    private Vector(byte[] array) {
        this.array = array;
    }

    /** A vector that lives in the given array. */
    public static Vector of(byte[] array) {
        return new Vector(array);
    }

    private static VarHandle view(Class<?> arrayType) {
        return MethodHandles.byteArrayViewVarHandle(arrayType, ByteOrder.LITTLE_ENDIAN);
    }

    /** The bytes themselves, not a copy. */
    public byte[] array() {
        return array;
    }

    public int bytes() {
        return array.length;
    }

    int halves() {
        return array.length >> 1;
    }

    public int words() {
        return array.length >> 2;
    }

    int doubleWords() {
        return array.length >> 3;
    }

    int signedByte(int i) {
        return array[i];
    }

    int unsignedByte(int i) {
        return array[i] & 0xff;
    }

    int half(int i) {
        return (short) HALVES.get(array, i << 1);
    }

    int unsignedHalf(int i) {
        return half(i) & 0xffff;
    }

    public int word(int i) {
        return (int) WORDS.get(array, i << 2);
    }

    long doubleWord(int i) {
        return (long) DOUBLE_WORDS.get(array, i << 3);
    }

    void setByte(int i, int value) {
        array[i] = (byte) value;
    }

    void setHalf(int i, int value) {
        HALVES.set(array, i << 1, (short) value);
    }

    public void setWord(int i, int value) {
        WORDS.set(array, i << 2, value);
    }

    void setDoubleWord(int i, long value) {
        DOUBLE_WORDS.set(array, i << 3, value);
    }

    /** Whether the two are one register. {@link #equals} compares their contents. */
    public boolean isSame(Vector other) {
        return array == other.array;
    }

    public void copyFrom(Vector source) {
        System.arraycopy(source.array, 0, array, 0, array.length);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Vector vector && Arrays.equals(array, vector.array);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(array);
    }

    @Override
    public String toString() {
        return HexFormat.of().formatHex(array);
    }
}
