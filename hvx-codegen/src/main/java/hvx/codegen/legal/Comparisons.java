package hvx.codegen.legal;

import hvx.core.ir.Detail.Comparison;

/** Any comparison of integers, as "equal" or "greater" with its operands perhaps swapped and its answer inverted. */
public record Comparisons(boolean isEquality, boolean signed, boolean swapped, boolean inverted) {
    public static Comparisons of(Comparison comparison) {
        return switch (comparison) {
            case EQ, NE -> new Comparisons(true, false, false, comparison == Comparison.NE);
            case SGT, UGT -> new Comparisons(false, comparison == Comparison.SGT, false, false);
            case SLT, ULT -> new Comparisons(false, comparison == Comparison.SLT, true, false);
            case SLE, ULE -> new Comparisons(false, comparison == Comparison.SLE, false, true);
            default -> new Comparisons(false, comparison == Comparison.SGE, true, true);
        };
    }

    public static boolean isSigned(Comparison comparison) {
        return of(comparison).signed();
    }
}
