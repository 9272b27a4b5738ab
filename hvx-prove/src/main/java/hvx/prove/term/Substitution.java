package hvx.prove.term;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Rebuilds formulas from the bottom up, with some of their parts replaced. It remembers what it has done. */
public final class Substitution {
    private static final long EVERYWHERE = -1;

    private final long unknowns;
    private final UnaryOperator<BitVector> replace;
    private final Map<BitVector, BitVector> done = new HashMap<>();

    /** The function gets each part once its own operands are replaced. What it gives is not looked into. */
    public Substitution(UnaryOperator<BitVector> replace) {
        this(EVERYWHERE, replace);
    }

    Substitution(long unknowns, UnaryOperator<BitVector> replace) {
        this.unknowns = unknowns;
        this.replace = replace;
    }

    public BitVector apply(BitVector formula) {
        if (unknowns != EVERYWHERE && (formula.unknowns & unknowns) == 0) {
            return formula;
        }
        BitVector result = done.get(formula);
        if (result == null) {
            result = rebuild(formula);
            done.put(formula, result);
        }
        return result;
    }

    private BitVector rebuild(BitVector formula) {
        if (formula.is(FormulaKind.CHOICE) && apply(formula.operand(0)).isConstant()) {
            return apply(formula.operand(apply(formula.operand(0)).isZero() ? 2 : 1));
        }
        List<BitVector> operands = new ArrayList<>();
        formula.operands().forEach(operand -> operands.add(apply(operand)));
        BitVector rebuilt = formula.rebuilt(operands);
        // Anything else is made of parts that have been replaced already.
        boolean isItself = rebuilt.equals(formula)
                || (rebuilt.kind() == formula.kind() && !rebuilt.name().isEmpty());
        return isItself ? replace.apply(rebuilt) : rebuilt;
    }
}
