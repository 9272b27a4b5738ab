package hvx.sim.interpreter.value;

import hvx.core.ir.Type;
import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Holds one SSA value, as words that are extended with zeroes. Byte k of {@code marks[i]} marks that of {@code words[i]}. */
public final class Cell {
    public final WordLayout shape;
    public final long[] words;
    public final long[] marks;

    /** Eight for each word: see {@link MarkedBytes}. */
    private @Nullable ErrorBound @Nullable [] bounds;

    public Cell(WordLayout shape) {
        this.shape = shape;
        this.words = new long[shape.words];
        this.marks = new long[shape.words];
    }

    public Type type() {
        return shape.type;
    }

    public int lanes() {
        return shape.lanes;
    }

    public int width() {
        return shape.width;
    }

    /** The type of a lane, which must be a float that fits a word. */
    public Type.Floating floatType() {
        if (Type.scalarOf(shape.type) instanceof Type.Floating floating && floating.bits() <= Long.SIZE) {
            return floating;
        }
        throw Halt.unsupported("arithmetic on " + shape.type);
    }

    public void copyFrom(Cell from) {
        copy(0, from, 0, words.length);
    }

    public void copy(int word, Cell from, int fromWord, int count) {
        if (count == 1) {
            words[word] = from.words[fromWord];
            marks[word] = from.marks[fromWord];
        } else {
            System.arraycopy(from.words, fromWord, words, word, count);
            System.arraycopy(from.marks, fromWord, marks, word, count);
        }
        copyBounds(word, from, fromWord, count);
    }

    public void copyBounds(int word, Cell from, int fromWord, int count) {
        if (from.bounds != null) {
            System.arraycopy(from.bounds, Long.BYTES * fromWord, bounds(), Long.BYTES * word, Long.BYTES * count);
        }
    }

    public boolean hasBounds() {
        return bounds != null;
    }

    public @Nullable ErrorBound[] bounds() {
        if (bounds == null) {
            bounds = new ErrorBound[Long.BYTES * words.length];
        }
        return bounds;
    }

    public void copyLane(int lane, Cell from, int fromLane) {
        int count = shape.wordsPerLane;
        copy(lane * count, from, fromLane * count, count);
    }

    public void set(int word, long value, boolean poison) {
        words[word] = value;
        marks[word] = poison ? Marks.ALL_POISON : 0;
    }

    public void poison() {
        Arrays.fill(marks, Marks.ALL_POISON);
    }

    public void poisonLane(int lane) {
        Arrays.fill(marks, lane * shape.wordsPerLane, (lane + 1) * shape.wordsPerLane, Marks.ALL_POISON);
    }

    public boolean isPoison(int lane) {
        return Marks.anyPoison(marksOf(lane * shape.wordsPerLane, shape.wordsPerLane));
    }

    public boolean hasPoison() {
        return Marks.anyPoison(marksOf(0, marks.length));
    }

    public boolean hasMarks() {
        return marksOf(0, marks.length) != 0;
    }

    /** The qfloat formats that any byte has been through. */
    public int qfloats() {
        return Marks.qfloats(marksOf(0, marks.length));
    }

    /** A lane that decides what the program does, so that poison in it is undefined behaviour. */
    public long decisive(int lane, String role) {
        if (Marks.anyPoison(marks[lane])) {
            throw Halt.undefined(role + " is poison");
        }
        return words[lane];
    }

    public int address() {
        return (int) decisive(0, "an address");
    }

    /** An integer lane of any width, as an unsigned number. */
    public BigInteger number(int lane) {
        BigInteger number = BigInteger.ZERO;
        for (int index = shape.wordsPerLane - 1; index >= 0; index--) {
            long word = words[lane * shape.wordsPerLane + index];
            BigInteger low =
                    word < 0 ? BigInteger.valueOf(word & Long.MAX_VALUE).setBit(63) : BigInteger.valueOf(word);
            number = number.shiftLeft(Long.SIZE).or(low);
        }
        return number;
    }

    public BigInteger signedNumber(int lane) {
        return signed(number(lane), width());
    }

    /** Keeps the low bits of the number. */
    public void setNumber(int lane, BigInteger number, boolean poison) {
        for (int index = 0; index < shape.wordsPerLane; index++) {
            long word = number.shiftRight(Long.SIZE * index).longValue();
            set(lane * shape.wordsPerLane + index, word & WordLayout.lowBits(width() - Long.SIZE * index), poison);
        }
    }

    public void pack(MarkedBytes into) {
        shape.pack(words, marks, into);
        if (bounds != null) {
            shape.carry(bounds, into.bounds(), true);
        }
        shape.markFloats(into);
    }

    public void unpack(MarkedBytes from) {
        shape.unpack(from, words, marks);
        if (from.hasBounds()) {
            shape.carry(bounds(), from.bounds(), false);
        }
    }

    public MarkedBytes contents() {
        MarkedBytes contents = new MarkedBytes(shape.bytes);
        pack(contents);
        return contents;
    }

    private long marksOf(int first, int count) {
        long all = 0;
        for (int word = first; word < first + count; word++) {
            all |= marks[word];
        }
        return all;
    }

    public static BigInteger signed(BigInteger unsigned, int width) {
        return unsigned.testBit(width - 1) ? unsigned.subtract(BigInteger.ONE.shiftLeft(width)) : unsigned;
    }
}
