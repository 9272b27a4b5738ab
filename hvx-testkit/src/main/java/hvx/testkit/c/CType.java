package hvx.testkit.c;

import java.util.List;
import java.util.Locale;

/** A type of C that has the same values on Hexagon and on x86-64. */
sealed interface CType {
    default String declare(String name) {
        return this + " " + name;
    }

    /** Named as in the prelude. */
    enum Scalar implements CType {
        I32(32),
        U32(32),
        I8(8),
        U8(8),
        I16(16),
        U16(16),
        I64(64),
        U64(64),
        U1(1),
        F32(32),
        F64(64);

        static final List<Scalar> INTEGERS = List.of(I32, U32, I8, U8, I16, U16, I64, U64);
        static final List<Scalar> LANES = List.of(I32, U32, I8, U8, I16, U16, I8, U8, I16, U16, I32, F32, I64, U64);
        static final List<Scalar> ANY = List.of(I32, U32, I32, U32, I8, U8, I16, U16, I64, U64, U1, F32, F64);

        final int bits;

        Scalar(int bits) {
            this.bits = bits;
        }

        boolean isFloat() {
            return name().startsWith("F");
        }

        boolean isSigned() {
            return name().startsWith("I");
        }

        boolean isInteger() {
            return INTEGERS.contains(this);
        }

        Scalar signed() {
            return valueOf("I" + bits);
        }

        Scalar unsigned() {
            return valueOf("U" + bits);
        }

        /** The type in which its arithmetic wraps, and is not promoted. */
        Scalar wrapping() {
            return bits == Long.SIZE ? U64 : U32;
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    record Vector(Scalar lane, int lanes) implements CType {
        static final int MOST_LANES = 256;

        Vector of(Scalar other) {
            return new Vector(other, lanes);
        }

        int bytes() {
            return lanes * lane.bits / Byte.SIZE;
        }

        @Override
        public String toString() {
            return lane + "x" + lanes;
        }
    }

    record Array(CType element, int length) implements CType {
        @Override
        public String declare(String name) {
            return element.declare(name + "[" + length + "]");
        }
    }

    /** From where it points, at least {@code reach} elements follow. */
    record Pointer(CType target, int reach) implements CType {
        @Override
        public String toString() {
            return target + " *";
        }
    }

    /** A bit-field, unless its width is 0. */
    record Member(String name, CType type, int width) {}

    /** Each member of a union covers all of its bytes, so that any may be read after any other is written. */
    record Struct(String name, List<Member> members, boolean isUnion, boolean isPacked) implements CType {
        String definition() {
            StringBuilder text = new StringBuilder("typedef " + (isUnion ? "union" : "struct") + " {");
            for (Member member : members) {
                text.append(
                        " " + member.type.declare(member.name) + (member.width > 0 ? " : " + member.width : "") + ";");
            }
            return text + " } " + (isPacked ? "__attribute__((packed)) " : "") + name + ";";
        }

        @Override
        public String toString() {
            return name;
        }
    }
}
