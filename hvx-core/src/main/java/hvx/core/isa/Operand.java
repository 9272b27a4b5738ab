package hvx.core.isa;

/**
 * An operand of a form.
 *
 * @param index its place in {@link Form#operands()}
 * @param name as the syntax spells it, such as {@code Rss}, {@code #s11:2} or {@code r29}
 * @param isNew whether it reads the value that another instruction of the same packet writes
 */
public record Operand(int index, String name, Kind kind, Role role, boolean isNew, LaneType lanes, Field field) {
    /** What the operand's value stands for. That of a pair is the number of its low half. */
    public enum Kind {
        SCALAR,
        SCALAR_PAIR,
        PREDICATE,
        CONTROL,
        CONTROL_PAIR,
        MODIFIER,
        VECTOR,
        VECTOR_PAIR,
        VECTOR_QUAD,
        VECTOR_PREDICATE,
        IMMEDIATE,
        /** An offset from the address of the packet. */
        PC_RELATIVE;

        public boolean holdsVectors() {
            return this == VECTOR || this == VECTOR_PAIR || this == VECTOR_QUAD;
        }

        public boolean isRegister() {
            return this != IMMEDIATE && this != PC_RELATIVE;
        }
    }

    /** What the instruction does with the operand. */
    public enum Role {
        READ,
        WRITE,
        READ_WRITE;

        public boolean reads() {
            return this != WRITE;
        }

        public boolean writes() {
            return this != READ;
        }
    }

    /** Whether the word names this operand by the distance to the instruction that produces it. */
    public boolean isNewValue() {
        return isNew && kind != Kind.PREDICATE;
    }

    /** Whether the operand can take this value without an extender. */
    public boolean accepts(int value) {
        if (isNewValue()) {
            return true;
        }
        return kind.isRegister() ? valueOf(bitsOf(value)) == value : field.holds(value);
    }

    /** The value that these bits of the field stand for. */
    public int valueOf(int bits) {
        int width = field.width();
        if (field.isFixed()) {
            return field.fixedValue();
        }
        return switch (kind) {
            case IMMEDIATE, PC_RELATIVE -> (field.signed() ? bits << -width >> -width : bits) << field.scale();
            case SCALAR -> width == 4 ? compactRegister(bits) : bits;
            case SCALAR_PAIR -> width == 3 ? compactRegister(bits << 1) : bits & ~1;
            case VECTOR_QUAD -> bits & ~3;
            default -> bits;
        };
    }

    /** The inverse of {@link #valueOf}. */
    public int bitsOf(int value) {
        int width = field.width();
        int compact = (value & 7) | (value >> 1 & 8);
        int bits =
                switch (kind) {
                    case IMMEDIATE, PC_RELATIVE -> value >> field.scale();
                    case SCALAR -> width == 4 ? compact : value;
                    case SCALAR_PAIR -> width == 3 ? compact >> 1 : value;
                    default -> value;
                };
        return bits & ((1 << width) - 1);
    }

    /** Duplexes and compounds reach r0 to r7 and r16 to r23. */
    private static int compactRegister(int bits) {
        return bits < 8 ? bits : bits + 8;
    }
}
