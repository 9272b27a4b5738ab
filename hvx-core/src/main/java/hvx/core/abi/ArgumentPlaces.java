package hvx.core.abi;

import java.util.BitSet;
import java.util.OptionalInt;

/**
 * Where each next {@linkplain Split part} of a call travels: in r0 to r5, in v0 to v15, and then on the stack. A part is
 * a word, a pair, a vector or a vector pair, and is known by its size. Pairs start at even registers. A scalar register
 * that is skipped stays unused, but a later vector fills a skipped one.
 */
public final class ArgumentPlaces {
    public static final int SCALAR_REGISTERS = 6;
    private static final int VECTOR_REGISTERS = 16;

    private final int vectorBytes;
    private final BitSet vectors = new BitSet();
    private int scalars;
    private int namedPartsLeft = Integer.MAX_VALUE;
    private boolean isPastNamed;
    private int stackBytes;
    private int stackAlignment = Long.BYTES;

    public ArgumentPlaces(int vectorBytes) {
        this.vectorBytes = vectorBytes;
    }

    /** Takes one register or two, and gives the number of the first. If none is left, the part goes on the stack. */
    public OptionalInt register(int bytes) {
        countPart();
        if (bytes <= Long.BYTES) {
            int first = bytes == Long.BYTES ? roundUp(scalars, 2) : scalars;
            scalars = Math.min(SCALAR_REGISTERS, first + bytes / Integer.BYTES);
            return first < SCALAR_REGISTERS ? OptionalInt.of(first) : OptionalInt.empty();
        }
        int count = bytes / vectorBytes;
        for (int first = 0; first < VECTOR_REGISTERS; first += count) {
            if (vectors.get(first, first + count).isEmpty()) {
                vectors.set(first, first + count);
                return OptionalInt.of(first);
            }
        }
        return OptionalInt.empty();
    }

    /** Takes a part's place on the stack, and gives its distance from the caller's stack pointer. */
    public int stack(int bytes) {
        return take(bytes, Math.min(bytes, vectorBytes));
    }

    /**
     * Likewise for the copy of a structure. A named one takes at least eight bytes, and no padding for the next. An unnamed
     * one goes where {@code va_arg} reads it, in whole words, even where clang's own calls miss that place.
     */
    public int copy(int bytes, int alignment) {
        countPart();
        return isPastNamed
                ? take(bytes, Math.max(Integer.BYTES, alignment))
                : take(Math.max(Long.BYTES, bytes), alignment);
    }

    private int take(int bytes, int alignment) {
        int offset = roundUp(stackBytes, alignment);
        stackBytes = offset + bytes;
        stackAlignment = Math.max(stackAlignment, alignment);
        return offset;
    }

    /** Comes before a value that {@linkplain Split#startsEven starts at an even register}. */
    public void skipOddRegister() {
        scalars = roundUp(scalars, 2);
    }

    /** Comes before the unnamed arguments, whose scalars go on the stack except under musl. */
    public void beginUnnamed(boolean onStack) {
        isPastNamed = true;
        scalars = onStack ? SCALAR_REGISTERS : scalars;
    }

    /** Sends scalars to the stack after some more parts, where the ABI {@linkplain Abi#countsNamedParts counts} them. */
    public void closeScalarRegistersAfter(int parts) {
        namedPartsLeft = parts;
    }

    public int scalarsTaken() {
        return scalars;
    }

    /** Where the arguments so far end, which is where {@code va_arg} starts. */
    public int stackBytes() {
        return roundUp(stackBytes, Integer.BYTES);
    }

    /** What the caller must set aside. Under musl, clang's variadic functions write to the padding. */
    public int paddedStackBytes() {
        return roundUp(stackBytes, Long.BYTES);
    }

    public int stackAlignment() {
        return stackAlignment;
    }

    private void countPart() {
        if (namedPartsLeft-- == 0) {
            scalars = SCALAR_REGISTERS;
        }
    }

    private static int roundUp(int number, int boundary) {
        return (number + boundary - 1) & -boundary;
    }
}
