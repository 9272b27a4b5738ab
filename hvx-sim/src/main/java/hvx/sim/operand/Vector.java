package hvx.sim.operand;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** A vector register of 64 or 128 bytes. Lanes are little-endian and numbered from the lowest address. */
public final class Vector implements VectorDatum {
    private static final VarHandle HALVES = view(short[].class);
    private static final VarHandle WORDS = view(int[].class);
    private static final VarHandle DOUBLE_WORDS = view(long[].class);

    private final byte[] array;
    private @Nullable HiddenBits hiddenBits;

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

    // Generated code calls these on the arrays, with lane numbers.

    public static int getShort(byte[] array, int i) {
        return (short) HALVES.get(array, i << 1);
    }

    public static int getInt(byte[] array, int i) {
        return (int) WORDS.get(array, i << 2);
    }

    public static long getLong(byte[] array, int i) {
        return (long) DOUBLE_WORDS.get(array, i << 3);
    }

    public static void putShort(byte[] array, int i, int value) {
        HALVES.set(array, i << 1, (short) value);
    }

    public static void putInt(byte[] array, int i, int value) {
        WORDS.set(array, i << 2, value);
    }

    public static void putLong(byte[] array, int i, long value) {
        DOUBLE_WORDS.set(array, i << 3, value);
    }

    /** The bytes themselves, not a copy. */
    public byte[] array() {
        return array;
    }

    public int bytes() {
        return array.length;
    }

    public int halves() {
        return array.length >> 1;
    }

    public int words() {
        return array.length >> 2;
    }

    public int unsignedByte(int i) {
        return array[i] & 0xff;
    }

    public int half(int i) {
        return getShort(array, i);
    }

    public int unsignedHalf(int i) {
        return half(i) & 0xffff;
    }

    public int word(int i) {
        return getInt(array, i);
    }

    public void setByte(int i, int value) {
        array[i] = (byte) value;
    }

    public void setHalf(int i, int value) {
        putShort(array, i, value);
    }

    public void setWord(int i, int value) {
        putInt(array, i, value);
    }

    /** Neither writing a lane nor copying the vector changes them. */
    public HiddenBits hiddenBits() {
        if (hiddenBits == null) {
            hiddenBits = new HiddenBits(words());
        }
        return hiddenBits;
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
