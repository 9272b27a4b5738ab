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
    FAST,
    REASSOC,
    NNAN,
    NINF,
    NSZ,
    ARCP,
    CONTRACT,
    AFN;

    public boolean isFastMath() {
        return compareTo(FAST) >= 0;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
