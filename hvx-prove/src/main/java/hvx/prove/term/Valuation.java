package hvx.prove.term;

import hvx.core.ir.Numbers;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A value for every formula, which follows from those of the unknowns. */
public final class Valuation {
    /** Gives a variable's value, or that of a function at some operands. */
    public interface Unknowns {
        BigInteger valueOf(BitVector unknown, List<BigInteger> operands);
    }

    private final Unknowns unknowns;
    private final Map<BitVector, BigInteger> known = new HashMap<>();

    public Valuation(Unknowns unknowns) {
        this.unknowns = unknowns;
    }

    public boolean holds(BitVector truth) {
        return of(truth).signum() != 0;
    }

    /** Unsigned. */
    public BigInteger of(BitVector formula) {
        BigInteger value = known.get(formula);
        if (value == null) {
            value = switch (formula.kind()) {
                case CHOICE -> of(formula.operand(holds(formula.operand(0)) ? 1 : 2));
                case VARIABLE, FUNCTION, BYTE ->
                    unknowns.valueOf(formula, operandsOf(formula)).and(Numbers.ones(formula.width()));
                default -> formula.shape.evaluate(operandsOf(formula));
            };
            known.put(formula, value);
        }
        return value;
    }

    private List<BigInteger> operandsOf(BitVector formula) {
        List<BigInteger> values = new ArrayList<>();
        formula.operands().forEach(operand -> values.add(of(operand)));
        return values;
    }
}
