package hvx.core.isa;

import org.jspecify.annotations.Nullable;

/**
 * What a load, a store or an update in place does with memory.
 *
 * @param value the register that is loaded, or the register or immediate that is stored or applied
 */
public record MemoryAccess(Direction direction, Element element, Address address, Operand value) {
    /** Which way the data goes. */
    public enum Direction {
        LOAD,
        STORE,
        MODIFY
    }

    /** What lies in memory, and how it maps to the value. */
    public enum Element {
        BYTE,
        UNSIGNED_BYTE,
        HALF,
        UNSIGNED_HALF,
        /** The upper half of the stored register. */
        HIGH_HALF,
        WORD,
        DOUBLE,
        /** One byte for each half of the value. */
        BYTES_TO_HALVES,
        UNSIGNED_BYTES_TO_HALVES,
        /** Shifted into the top of a pair. */
        BYTE_FIFO,
        HALF_FIFO,
        VECTOR,
        UNALIGNED_VECTOR;

        /** A scalar of 1, 2, 4 or 8 bytes. Only a load of less than a word can be unsigned. */
        public static Element of(int bytes, boolean isUnsigned) {
            return switch (bytes) {
                case 1 -> isUnsigned ? UNSIGNED_BYTE : BYTE;
                case 2 -> isUnsigned ? UNSIGNED_HALF : HALF;
                default -> bytes == Integer.BYTES ? WORD : DOUBLE;
            };
        }
    }

    /** How the address is made. The post-increment modes access {@code base}, then advance it. */
    public enum Mode {
        /** {@code base + offset} */
        OFFSET,
        /** {@code base + (offset << third)} */
        INDEXED,
        /** {@code (base << third) + offset} */
        SCALED,
        /** {@code offset} */
        ABSOLUTE,
        /** {@code gp + offset}, or just {@code offset} when the instruction is extended. */
        GLOBAL,
        /** {@code base = offset} */
        ABSOLUTE_SET,
        /** {@code base ++ offset} */
        POST_IMMEDIATE,
        /** {@code base ++ third} */
        POST_MODIFIER,
        /** {@code base ++ offset : circ(third)} */
        CIRCULAR_IMMEDIATE,
        /** {@code base ++ I : circ(third)} */
        CIRCULAR_MODIFIER,
        /** {@code base ++ third : brev} */
        BIT_REVERSED
    }

    /** The operands that the mode names; the others are null. Offsets count bytes, or vectors in a vector access. */
    public record Address(
            Mode mode,
            @Nullable Operand base,
            @Nullable Operand offset,
            @Nullable Operand third) {}

    public int bytes(int vectorBytes) {
        return switch (element) {
            case BYTE, UNSIGNED_BYTE, BYTE_FIFO -> 1;
            case HALF, UNSIGNED_HALF, HIGH_HALF, HALF_FIFO -> 2;
            case WORD -> 4;
            case DOUBLE -> 8;
            case BYTES_TO_HALVES, UNSIGNED_BYTES_TO_HALVES -> value.kind() == Operand.Kind.SCALAR ? 2 : 4;
            case VECTOR, UNALIGNED_VECTOR -> vectorBytes;
        };
    }
}
