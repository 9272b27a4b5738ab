package hvx.core.isa;

/**
 * Where an operand lies in an instruction word: in the bits of {@code mask}, most significant first. An operand that
 * the form fixes, such as the {@code r29} of a duplex half, has no bits and the value {@code fixedValue}.
 *
 * @param scale the number of low zero bits that the word leaves out
 * @param extendable whether a constant extender before the instruction widens this operand to 32 bits
 */
public record Field(int mask, boolean signed, int scale, boolean extendable, int fixedValue) {
    /** The low bits of an extended operand, which stay in the instruction's own word. */
    public static final int UNEXTENDED_BITS = 0x3f;

    static Field fixed(int value) {
        return new Field(0, false, 0, false, value);
    }

    public boolean isFixed() {
        return mask == 0;
    }

    public int width() {
        return Integer.bitCount(mask);
    }

    /** The least immediate that fits without an extender. */
    public int minimum() {
        return isFixed() ? fixedValue : signed ? -1 << (width() - 1 + scale) : 0;
    }

    /** The greatest immediate that fits without an extender. */
    public int maximum() {
        return isFixed() ? fixedValue : ((1 << (signed ? width() - 1 : width())) - 1) << scale;
    }

    /** Whether the immediate fits without an extender. */
    public boolean holds(int value) {
        return value >= minimum() && value <= maximum() && (value & ((1 << scale) - 1)) == 0;
    }

    /** The field's bits in a word, packed together. */
    public int extract(int word) {
        int bits = 0;
        for (int rest = mask, position = 0; rest != 0; rest &= rest - 1, position++) {
            bits |= (word & Integer.lowestOneBit(rest)) == 0 ? 0 : 1 << position;
        }
        return bits;
    }

    /** The low bits of a value, spread over the set bits of a mask. */
    public static int deposit(int value, int mask) {
        int word = 0;
        for (int rest = mask, position = 0; rest != 0; rest &= rest - 1, position++) {
            word |= (value >>> position & 1) == 0 ? 0 : Integer.lowestOneBit(rest);
        }
        return word;
    }
}
