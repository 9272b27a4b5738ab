package hvx.codegen.select;

import java.util.OptionalLong;

/** The functions of constants that rules may use. Where one has no value, the rule does not apply. */
final class Immediates {
    private static final int SHORT_BITS = 10;

    private Immediates() {}

    static OptionalLong apply(String name, long[] arguments, int vectorBytes) {
        long value = arguments[0];
        int word = (int) value;
        return switch (name) {
            case "negative" -> OptionalLong.of(-word);
            case "inverse" -> OptionalLong.of(~word);
            case "difference" -> OptionalLong.of(value - arguments[1]);
            case "modulo" -> OptionalLong.of(Math.floorMod(value, arguments[1]));
            case "signed" -> when(value == word, word);
            case "unsigned" -> when(value >>> Integer.SIZE == 0, word);
            case "short" -> when(word == word << -SHORT_BITS >> -SHORT_BITS, word);
            case "signedBefore" -> when(word != Integer.MIN_VALUE, word - 1);
            case "unsignedBefore" -> when(word != 0, word - 1);
            // The number of the one bit that is set.
            case "bit" -> when(Integer.bitCount(word) == 1, Integer.numberOfTrailingZeros(word));
            // The length of a mask of low bits.
            case "width" -> when(Integer.bitCount(word + 1) == 1, Integer.bitCount(word));
            // A shift that leaves the whole of the mask's field within the word.
            case "fieldStart" -> when(value + Integer.bitCount((int) arguments[1]) <= Integer.SIZE, word);
            case "toNextVector" -> when((word & (vectorBytes - 1)) != 0, -word & (vectorBytes - 1));
            // A mask that keeps every bit of an offset within a vector.
            case "keepsOffset" -> when((~word & (vectorBytes - 1)) == 0, word);
            default -> throw new IllegalArgumentException("no function is named " + name);
        };
    }

    private static OptionalLong when(boolean holds, int value) {
        return holds ? OptionalLong.of(value) : OptionalLong.empty();
    }
}
