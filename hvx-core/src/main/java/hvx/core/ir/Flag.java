package hvx.core.ir;

import java.util.Locale;

/** A keyword after an opcode, in the order that LLVM prints them. */
public enum Flag {
    ATOMIC,
    WEAK,
    VOLATILE,
    INALLOCA,
    INBOUNDS,
    NUSW,
    NUW,
    NSW,
    EXACT,
    DISJOINT,
    NNEG,
    SAMESIGN,
    /** Our own: an {@code fcmp ogt} that ranks NaNs by their sign, and one zero above the other. */
    TOTAL_ORDER,
    FAST,
    REASSOC,
    NNAN,
    NINF,
    NSZ,
    ARCP,
    CONTRACT,
    AFN;

    /** Whether it only passes from one of our passes to another. Text neither shows it nor can give it. */
    public boolean isPrivate() {
        return this == TOTAL_ORDER;
    }

    public boolean isFastMath() {
        return compareTo(FAST) >= 0;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
