package hvx.sim.interpreter.value;

import java.util.List;
import java.util.Optional;

/**
 * What is known of a byte besides its value. Every byte of a value or of memory has one mark, and whatever moves the
 * byte moves its mark. Zero is an ordinary byte. The top bit is poison, which stands for {@code undef} too.
 *
 * <p>In a run with error bounds, the other bits give the format of the number that the byte belongs to, and its place
 * in it. A number with a bound has the top bit too, so it is poison to every operation that has no rule for it.
 *
 * <p>In a run that follows qfloat, they say how the byte has been through it.
 */
public final class Marks {
    public static final byte POISON = (byte) 0x80;
    public static final int THROUGH_QF32 = 1;
    public static final int THROUGH_QF16 = 2;
    /** It was multiplied as a qfloat, without a conversion that would have normalised it. */
    public static final int QFLOAT_FACTOR = 4;

    public static final int THROUGH_QFLOAT = THROUGH_QF32 | THROUGH_QF16 | QFLOAT_FACTOR;

    /** From v79 on, its hidden bit is other than after a reset. A run with error bounds has no room for this. */
    public static final int HIDDEN_BIT = 8;

    /** The marks of eight poison bytes. */
    public static final long ALL_POISON = 0x8080808080808080L;

    public static final long EACH_BYTE = 0x0101010101010101L;

    private static final long PLACES = 0x0706050403020100L;
    private static final int FORMAT_SHIFT = 3;
    private static final List<LaneFormat> FORMATS = List.of(LaneFormat.values());

    private Marks() {}

    public static boolean isPoison(byte mark) {
        return mark < 0;
    }

    /** The format of the number that the byte belongs to. */
    public static Optional<LaneFormat> format(byte mark) {
        int code = (mark & ~POISON) >> FORMAT_SHIFT;
        return code == 0 ? Optional.empty() : Optional.of(FORMATS.get(code - 1));
    }

    /** How many bytes of its number come before this one. */
    public static int place(byte mark) {
        return mark & ((1 << FORMAT_SHIFT) - 1);
    }

    public static boolean anyPoison(long marks) {
        return (marks & ALL_POISON) != 0;
    }

    /** The marks of a result that depends on every byte with these marks. */
    public static long spread(long marks) {
        return anyPoison(marks) ? ALL_POISON : 0;
    }

    /** The marks of moved bytes that also depend on others. Poison leaves no number behind. */
    public static long joined(long moved, long spread) {
        long poisoned = ((spread & ALL_POISON) >>> (Byte.SIZE - 1)) * 0xff;
        return (moved & ~poisoned) | spread;
    }

    /** The marks of an exact number's bytes. */
    static long of(LaneFormat format) {
        long marks = (EACH_BYTE * ((FORMATS.indexOf(format) + 1) << FORMAT_SHIFT)) | PLACES;
        return marks & WordLayout.lowBits(Byte.SIZE * format.bytes());
    }

    /** The marks of the bytes of a number with a bound. */
    public static long bounded(LaneFormat format) {
        return of(format) | (ALL_POISON & WordLayout.lowBits(Byte.SIZE * format.bytes()));
    }

    /** How any of eight bytes has been through qfloat. */
    public static int qfloats(long marks) {
        long halves = marks | marks >>> Integer.SIZE;
        long pairs = halves | halves >>> Short.SIZE;
        return (int) (pairs | pairs >>> Byte.SIZE) & THROUGH_QFLOAT;
    }
}
