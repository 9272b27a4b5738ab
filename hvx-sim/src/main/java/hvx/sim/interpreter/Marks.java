package hvx.sim.interpreter;

import hvx.core.ir.Type;
import java.util.List;
import java.util.Optional;

/**
 * What is known of a byte besides its value. Every byte of a value or of memory has one mark, and whatever moves the
 * byte moves its mark. Zero is an ordinary byte. The top bit is poison, which stands for {@code undef} too. Any other
 * mark is a byte of a float whose rounding a compiler may choose: it holds the float's type and the byte's place in it.
 */
public final class Marks {
    public static final byte POISON = (byte) 0x80;
    /** The marks of eight poison bytes. */
    static final long ALL_POISON = 0x8080808080808080L;

    private static final long EACH_BYTE = 0x0101010101010101L;
    private static final long PLACES = 0x0706050403020100L;
    private static final int TYPE_SHIFT = 3;
    private static final List<Type.Floating> TYPES = List.of(Type.Floating.values());

    private Marks() {}

    public static boolean isPoison(byte mark) {
        return mark < 0;
    }

    /** The type of the inexact float that the byte belongs to. */
    public static Optional<Type.Floating> inexactType(byte mark) {
        return mark <= 0 ? Optional.empty() : Optional.of(TYPES.get((mark >> TYPE_SHIFT) - 1));
    }

    /** How many bytes of its inexact float come before this one. */
    public static int place(byte mark) {
        return mark & ((1 << TYPE_SHIFT) - 1);
    }

    static boolean anyPoison(long marks) {
        return (marks & ALL_POISON) != 0;
    }

    /** The marks of a result that depends on every byte with these marks. */
    static long spread(long marks) {
        return anyPoison(marks) ? ALL_POISON : 0;
    }

    static long inexact(Type.Floating type) {
        return (EACH_BYTE * ((TYPES.indexOf(type) + 1) << TYPE_SHIFT)) | PLACES;
    }
}
