package hvx.core.ir;

import hvx.core.isa.LaneType;
import java.util.Locale;
import java.util.Optional;
import org.eclipse.collections.api.list.ImmutableList;
import org.jspecify.annotations.Nullable;

/** An LLVM type. Types are equal by structure, named structs by identity; {@code toString} gives LLVM's spelling. */
public sealed interface Type {
    Int I1 = new Int(1);
    Int I8 = new Int(8);
    Int I16 = new Int(16);
    Int I32 = new Int(32);
    Int I64 = new Int(64);
    Pointer PTR = new Pointer(0);

    /** The element of a vector; any other type is its own scalar. */
    static Type scalarOf(Type type) {
        return type instanceof Vector vector ? vector.element() : type;
    }

    /** Named or not. */
    static boolean isStruct(Type type) {
        return type instanceof Struct || type instanceof Named;
    }

    /** Whether it is a struct or an array. */
    static boolean isAggregate(Type type) {
        return isStruct(type) || type instanceof Array;
    }

    /** What an instruction's lanes hold, if IR has a type for it. */
    static Optional<Type> ofLanes(LaneType lanes) {
        return Optional.ofNullable(
                switch (lanes) {
                    case NONE, QF16, QF32 -> null;
                    case HF -> Floating.HALF;
                    case BF -> Floating.BFLOAT;
                    case SF -> Floating.FLOAT;
                    case DF -> Floating.DOUBLE;
                    default -> new Int(lanes.bits());
                });
    }

    record Int(int bits) implements Type {
        @Override
        public String toString() {
            return "i" + bits;
        }
    }

    enum Floating implements Type {
        HALF(16, 10),
        BFLOAT(16, 7),
        FLOAT(32, 23),
        DOUBLE(64, 52),
        FP128(128, 112);

        private final int bits;
        private final int fractionBits;

        Floating(int bits, int fractionBits) {
            this.bits = bits;
            this.fractionBits = fractionBits;
        }

        public int bits() {
            return bits;
        }

        /** Those of the significand, without its hidden one. */
        public int fractionBits() {
            return fractionBits;
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    record Pointer(int addressSpace) implements Type {
        @Override
        public String toString() {
            return addressSpace == 0 ? "ptr" : "ptr addrspace(" + addressSpace + ")";
        }
    }

    record Vector(int lanes, Type element) implements Type {
        @Override
        public String toString() {
            return "<" + lanes + " x " + element + ">";
        }
    }

    record Array(long length, Type element) implements Type {
        @Override
        public String toString() {
            return "[" + length + " x " + element + "]";
        }
    }

    record Struct(ImmutableList<Type> fields, boolean packed) implements Type {
        @Override
        public String toString() {
            String body = fields.isEmpty() ? "{}" : fields.makeString("{ ", ", ", " }");
            return packed ? "<" + body + ">" : body;
        }
    }

    /** A struct known by name. It is opaque until it has a body. */
    final class Named implements Type {
        private final String spelling;
        private @Nullable Struct body;

        // Kept here because structs that nest by name would otherwise cost exponential time to measure.
        boolean sized;
        long bits;
        int alignment;

        /** Takes the name as written, with its {@code %}. */
        public Named(String spelling) {
            this.spelling = spelling;
        }

        public @Nullable Struct body() {
            return body;
        }

        /** The named structs within the body must have theirs already. */
        public void setBody(Struct body) {
            this.body = body;
            sized = Layout.isSized(body);
            if (sized) {
                bits = Layout.bits(body);
                alignment = Layout.alignment(body);
            }
        }

        @Override
        public String toString() {
            return spelling;
        }
    }

    record Signature(Type result, ImmutableList<Type> parameters, boolean variadic) implements Type {
        @Override
        public String toString() {
            String rest = !variadic ? "" : parameters.isEmpty() ? "..." : ", ...";
            return result + " (" + parameters.makeString(", ") + rest + ")";
        }
    }

    enum Special implements Type {
        VOID,
        LABEL,
        METADATA,
        TOKEN;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
