package hvx.prove.term;

import java.util.Optional;

/**
 * Uses the test of one bit, as {@code n & 128} before a compiler's last vector. The low bits up to it are then those
 * below it and a constant, so that ranges which meet only on that path are seen to meet.
 */
public final class FixedBit {
    private FixedBit() {}

    /** What keeps the value of any formula while this is true. */
    public static Optional<Substitution> in(BitVector truth) {
        BitVector test = truth.is(FormulaKind.EQUAL) ? truth : truth.not();
        if (!test.is(FormulaKind.EQUAL)
                || !test.operands().stream().allMatch(each -> each.is(FormulaKind.ZERO_EXTEND))) {
            return Optional.empty();
        }
        BitVector wide = test.operand(0).operand(0);
        BitVector narrow = test.operand(1).operand(0);
        if (wide.width() != narrow.width() + 1 || !wide.bits(0, narrow.width()).equals(narrow)) {
            return Optional.empty();
        }
        BitVector fixed = narrow.resized(wide.width()).plus(test.equals(truth) ? 0 : 1L << narrow.width());
        return Optional.of(new Substitution(wide.unknowns, part -> part.equals(wide) ? fixed : part));
    }
}
