package hvx.prove.check;

import hvx.prove.term.BitVector;
import hvx.prove.term.FormulaKind;
import hvx.prove.term.Formulas;
import hvx.prove.term.Solver;
import hvx.prove.term.Valuation;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.eclipse.collections.api.factory.Lists;

/**
 * Shows that two values agree, one case at a time. The solver picks a run, which settles where each byte comes from. What is
 * left is arithmetic on a few bytes, the same in most cases, and is proved by itself. All runs with those same sources
 * are then struck out, until none is left. So no query has both the addresses and the multipliers in it.
 */
final class CaseSplit {
    private final Formulas all;
    private final Valuation run;

    /** What the case consists of. */
    private final Set<BitVector> conditions = new LinkedHashSet<>();

    private final CaseReads reads;

    private final Map<BitVector, BitVector> settled = new HashMap<>();

    private CaseSplit(Formulas all, Valuation run) {
        this.all = all;
        this.reads = new CaseReads(run);

        this.run = run;
    }

    /**
     * What is true of some run in which the values do not agree, if there is one.
     *
     * @param agree says that they do, once each has been changed; the input's first
     */
    static Optional<BitVector> findDifference(
            Solver solver, Suspicions facts, BitVector among, Function<UnaryOperator<BitVector>, BitVector> agree) {
        Formulas all = among.all();
        BitVector differs = agree.apply(UnaryOperator.identity()).not();

        BitVector left = among;
        while (!differs.isZero()) {
            Valuation run = facts.find(left, false).orElse(null);
            if (run == null) {
                break;
            }
            CaseSplit split = new CaseSplit(all, run);
            BitVector claim = agree.apply(split::settle);
            BitVector within = all.allOf(split.conditions);
            // Addresses mostly agree throughout the case. Striking out less than all of it would make every later query
            // harder.
            for (BitVector each : split.reads.coincidences) {
                within = facts.find(among.and(within).and(each.not()), false).isPresent() ? within.and(each) : within;
            }
            if (!solver.shows(List.of(), claim)
                    && facts.find(among.and(within).and(claim.not()), false).isPresent()
                    && facts.find(among.and(within).and(differs), true).isPresent()) {
                return Optional.of(among.and(within).and(differs));
            }
            left = left.and(within.not());
        }
        return Optional.empty();
    }

    private BitVector settle(BitVector formula) {
        BitVector known = settled.get(formula);
        if (known == null) {
            known = settleAnew(formula);
            settled.put(formula, known);
        }
        return known;
    }

    private BitVector settleAnew(BitVector formula) {
        if (formula.width() == 1 && !formula.hasData()) {
            conditions.add(run.holds(formula) ? formula : formula.not());
            return all.truth(run.holds(formula));
        } else if (formula.is(FormulaKind.BYTE)) {
            return reads.symbolOf(formula);
        } else if (formula.is(FormulaKind.CHOICE) && settle(formula.operand(0)).isConstant()) {
            return settle(formula.operand(settle(formula.operand(0)).isZero() ? 2 : 1));
        } else if (formula.is(FormulaKind.AND) || formula.is(FormulaKind.OR)) {
            // The other operand's sources may not matter.
            BitVector first = settle(formula.operand(formula.operand(0).hasData() ? 1 : 0));
            if (formula.is(FormulaKind.AND) ? first.isZero() : first.isAllOnes()) {
                return first;
            }
        }
        return formula.rebuilt(Lists.mutable.withAll(formula.operands()).collect(this::settle));
    }
}
