package hvx.sim.interpreter;

import hvx.core.ir.Type;
import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Holds one SSA value, as words that are extended with zeroes. Byte k of {@code marks[i]} marks that of {@code words[i]}. */
final class Cell {
    final Shape shape;
    final long[] words;
    final long[] marks;

    /** Eight for each word: see {@link Contents}. */
    private @Nullable ErrorBound @Nullable [] bounds;

    Cell(Shape shape) {
        this.shape = shape;
        this.words = new long[shape.words];
        this.marks = new long[shape.words];
    }

    Type type() {
        return shape.type;
    }

    int lanes() {
        return shape.lanes;
    }

    int width() {
        return shape.width;
    }

    /** The type of a lane, which must be a float that fits a word. */
    Type.Floating floatType() {
        if (Type.scalarOf(shape.type) instanceof Type.Floating floating && floating.bits() <= Long.SIZE) {
            return floating;
        }
        throw Halt.unsupported("arithmetic on " + shape.type);
    }

    void copyFrom(Cell from) {
        copy(0, from, 0, words.length);
    }

    void copy(int word, Cell from, int fromWord, int count) {
        if (count == 1) {
            words[word] = from.words[fromWord];
            marks[word] = from.marks[fromWord];
        } else {
            System.arraycopy(from.words, fromWord, words, word, count);
            System.arraycopy(from.marks, fromWord, marks, word, count);
        }
        copyBounds(word, from, fromWord, count);
    }

    void copyBounds(int word, Cell from, int fromWord, int count) {
        if (from.bounds != null) {
            System.arraycopy(from.bounds, Long.BYTES * fromWord, bounds(), Long.BYTES * word, Long.BYTES * count);
        }
    }

    boolean hasBounds() {
        return bounds != null;
    }

    @Nullable
    ErrorBound[] bounds() {
        if (bounds == null) {
            bounds = new ErrorBound[Long.BYTES * words.length];
        }
        return bounds;
    }

    void copyLane(int lane, Cell from, int fromLane) {
        int count = shape.wordsPerLane;
        copy(lane * count, from, fromLane * count, count);
    }

    void set(int word, long value, boolean poison) {
        words[word] = value;
        marks[word] = poison ? Marks.ALL_POISON : 0;
    }

    void poison() {
        Arrays.fill(marks, Marks.ALL_POISON);
    }

    void poisonLane(int lane) {
        Arrays.fill(marks, lane * shape.wordsPerLane, (lane + 1) * shape.wordsPerLane, Marks.ALL_POISON);
    }

    boolean isPoison(int lane) {
        return Marks.anyPoison(marksOf(lane * shape.wordsPerLane, shape.wordsPerLane));
    }

    boolean hasPoison() {
        return Marks.anyPoison(marksOf(0, marks.length));
    }

    boolean hasMarks() {
        return marksOf(0, marks.length) != 0;
    }

    /** The qfloat formats that any byte has been through. */
    int qfloats() {
        return Marks.qfloats(marksOf(0, marks.length));
    }

    /** A lane that decides what the program does, so that poison in it is undefined behaviour. */
    long decisive(int lane, String role) {
        if (Marks.anyPoison(marks[lane])) {
            throw Halt.undefined(role + " is poison");
        }
        return words[lane];
    }

    int address() {
        return (int) decisive(0, "an address");
    }

    /** An integer lane of any width, as an unsigned number. */
    BigInteger number(int lane) {
        BigInteger number = BigInteger.ZERO;
        for (int index = shape.wordsPerLane - 1; index >= 0; index--) {
            long word = words[lane * shape.wordsPerLane + index];
            BigInteger low =
                    word < 0 ? BigInteger.valueOf(word & Long.MAX_VALUE).setBit(63) : BigInteger.valueOf(word);
            number = number.shiftLeft(Long.SIZE).or(low);
        }
        return number;
    }

    BigInteger signedNumber(int lane) {
        return ExactIntegers.signed(number(lane), width());
    }

    /** Keeps the low bits of the number. */
    void setNumber(int lane, BigInteger number, boolean poison) {
        for (int index = 0; index < shape.wordsPerLane; index++) {
            long word = number.shiftRight(Long.SIZE * index).longValue();
            set(lane * shape.wordsPerLane + index, word & Shape.lowBits(width() - Long.SIZE * index), poison);
        }
    }

    void pack(Contents into) {
        shape.pack(words, marks, into);
        if (bounds != null) {
            shape.carry(bounds, into.bounds(), true);
        }
        shape.markFloats(into);
    }

    void unpack(Contents from) {
        shape.unpack(from, words, marks);
        if (from.hasBounds()) {
            shape.carry(bounds(), from.bounds(), false);
        }
    }

    Contents contents() {
        Contents contents = new Contents(shape.bytes);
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
}
