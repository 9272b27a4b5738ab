package hvx.core.ir;

import java.util.Locale;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.primitive.ImmutableIntList;

/** What an instruction says besides its opcode, flags, operands and blocks. */
public sealed interface Detail {
    Detail NONE = new None();

    record None() implements Detail {}

    /** For {@code icmp} and {@code fcmp}, which share the spellings from {@code ugt} to {@code ule}. */
    enum Comparison implements Detail {
        EQ,
        NE,
        SGT,
        SGE,
        SLT,
        SLE,
        UGT,
        UGE,
        ULT,
        ULE,
        FALSE,
        OEQ,
        OGT,
        OGE,
        OLT,
        OLE,
        ONE,
        ORD,
        UEQ,
        UNE,
        UNO,
        TRUE;

        /** What holds of the same operands in the other order. */
        public Comparison swapped() {
            return switch (this) {
                case SLT -> SGT;
                case SLE -> SGE;
                case SGT -> SLT;
                case SGE -> SLE;
                case ULT -> UGT;
                case ULE -> UGE;
                case UGT -> ULT;
                case UGE -> ULE;
                case OLT -> OGT;
                case OLE -> OGE;
                case OGT -> OLT;
                case OGE -> OLE;
                default -> this;
            };
        }

        /** What holds of two integers when this does not. */
        public Comparison negated() {
            return switch (this) {
                case EQ -> NE;
                case NE -> EQ;
                case SLT -> SGE;
                case SLE -> SGT;
                case SGT -> SLE;
                case SGE -> SLT;
                case ULT -> UGE;
                case ULE -> UGT;
                case UGT -> ULE;
                case UGE -> ULT;
                default -> throw new IllegalStateException(this + " does not compare integers");
            };
        }

        /** The same order, on unsigned integers. */
        public Comparison unsigned() {
            return switch (this) {
                case SLT -> ULT;
                case SLE -> ULE;
                case SGT -> UGT;
                case SGE -> UGE;
                default -> this;
            };
        }

        public boolean isSigned() {
            return this == SGT || this == SGE || this == SLT || this == SLE;
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /**
     * For loads, stores, fences and atomics. {@code ordering} holds the scope and orderings as written, and is empty
     * for a plain access.
     */
    record Memory(int alignment, Update update, String ordering) implements Detail {
        public static Memory aligned(int alignment) {
            return new Memory(alignment, Update.NONE, "");
        }
    }

    /** What an {@code atomicrmw} does. */
    enum Update {
        NONE,
        XCHG,
        NAND,
        UINC_WRAP,
        UDEC_WRAP,
        USUB_COND,
        USUB_SAT,
        ADD,
        SUB,
        AND,
        OR,
        XOR,
        FADD,
        FSUB,
        MAX,
        MIN,
        UMAX,
        UMIN,
        FMAX,
        FMIN,
        FMAXIMUM,
        FMINIMUM;

        /** What it applies to the old value and the given one, if one operator does it all. */
        public Optional<Operator> operator() {
            return Optional.ofNullable(
                    switch (this) {
                        case NONE, XCHG, NAND, UINC_WRAP, UDEC_WRAP, USUB_COND -> null;
                        case ADD, SUB, AND, OR, XOR, FADD, FSUB -> Opcode.valueOf(name());
                        case USUB_SAT, UMAX, UMIN -> Intrinsic.valueOf(name());
                        case MAX -> Intrinsic.SMAX;
                        case MIN -> Intrinsic.SMIN;
                        case FMAX -> Intrinsic.MAXNUM;
                        case FMIN -> Intrinsic.MINNUM;
                        case FMAXIMUM -> Intrinsic.MAXIMUM;
                        case FMINIMUM -> Intrinsic.MINIMUM;
                    });
        }

        @Override
        public String toString() {
            return this == NONE ? "" : name().toLowerCase(Locale.ROOT);
        }
    }

    /** For {@code alloca}, whose count is an optional operand. */
    record Allocation(Type allocated, int alignment) implements Detail {}

    /** For {@code getelementptr}; {@code range} is a constant expression's {@code inrange(..)}, or empty. */
    record Indexing(Type source, String range) implements Detail {}

    /** The mask of a {@code shufflevector}, where -1 is poison; the path of an {@code extractvalue} or its like. */
    record Indices(ImmutableIntList values) implements Detail {}

    /**
     * For calls, whose operands are the arguments, those of each bundle, and the callee. {@code tail} and {@code
     * convention} are as written, or empty.
     */
    record Call(
            Type.Signature signature,
            String tail,
            String convention,
            Attributes result,
            ImmutableList<Attributes> arguments,
            Attributes function,
            ImmutableList<Bundle> bundles)
            implements Detail {
        public static Call plain(Type.Signature signature) {
            ImmutableList<Attributes> arguments = signature.parameters().collect(type -> Attributes.NONE);
            return new Call(signature, "", "", Attributes.NONE, arguments, Attributes.NONE, Lists.immutable.empty());
        }
    }

    /** An operand bundle such as {@code "align"(ptr %p, i32 128)}: its tag, unquoted, and its number of operands. */
    record Bundle(String tag, int operandCount) {}

    /** For {@code landingpad}: {@code catch} or {@code filter} for each operand. */
    record Clauses(boolean cleanup, ImmutableList<String> kinds) implements Detail {}
}
