package hvx.core.isa;

import java.util.regex.Pattern;

/** Recognises HMX, the matrix unit, among what the table lacks, so that a refusal can name it. */
public final class Hmx {
    public static final String REFUSAL = "belongs to HMX, the matrix unit, which is not supported";

    private static final Pattern TEXT = Pattern.compile("\\bmx(mem2?|clracc|swapacc|shl|accshl)\\b|^cvt\\.\\w+=acc\\b");
    private static final int GROUP_SHIFT = 21;
    private static final int LOADS = 0b10010010000;
    /** The locked loads have the same group, and neither of these bits. */
    private static final int LOAD_BITS = 0b11000000;

    private static final int OTHERS = 0b10100110111;

    private Hmx() {}

    /** Takes an instruction in lower case, without spaces. */
    public static boolean hasText(String text) {
        return TEXT.matcher(text).find();
    }

    public static boolean hasWord(int word) {
        return word >>> GROUP_SHIFT == OTHERS || (word >>> GROUP_SHIFT == LOADS && (word & LOAD_BITS) != 0);
    }

    public static boolean hasIntrinsic(String name) {
        return name.startsWith("llvm.hexagon.M8.");
    }
}
