package hvx.prove.check;

import hvx.prove.path.Folds;
import hvx.prove.term.BitVector;
import hvx.prove.term.FoldOperator;
import hvx.prove.term.Formulas;
import hvx.prove.term.Substitution;
import hvx.prove.term.Unknown;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/** Finds the totals within the values of both sides, and gives one symbol to those that are shown to be equal. */
final class EqualTotals {
    private final Folds folds;
    private final Map<BitVector, String> symbols = new HashMap<>();
    private final Substitution sharing = new Substitution(this::shared);

    EqualTotals(Folds folds, List<BitVector> wanted, List<BitVector> found, Function<FoldOperator, TotalProof> proofs) {
        this.folds = folds;
        folds.operators().forEach(operator -> pair(wanted, found, operator, proofs.apply(operator)));
        if (folds.isAllowed()
                && !foldsIn(wanted).containsAll(foldsIn(found))
                && !foldsIn(found).containsAll(foldsIn(wanted))) {
            throw Unknown.because("each side has a total that the other lacks");
        }
    }

    private void pair(List<BitVector> wanted, List<BitVector> found, FoldOperator operator, TotalProof proof) {
        MutableList<BitVector> candidates = outermost(found, each -> isTotal(each, operator));
        if (candidates.isEmpty()) {
            // A short run needs no loop.
            candidates = outermost(found, each -> !operator.operandsOf(each).isEmpty());
        }
        for (BitVector input : outermost(wanted, each -> isTotal(each, operator))) {
            for (BitVector other : candidates.select(each -> areAlike(each, input))) {
                if (!symbols.containsKey(other) && !other.equals(input) && proof.showsEqual(input, other)) {
                    symbols.put(other, symbols.computeIfAbsent(input, absent -> input.all()
                            .freshName("total")));
                }
            }
        }
    }

    private Set<String> foldsIn(List<BitVector> values) {
        return Lists.mutable
                .withAll(values)
                .flatCollect(each -> simplified(each).parts())
                .collectIf(part -> folds.of(part).isPresent(), BitVector::name)
                .toSet();
    }

    /** With those symbols, and without names. */
    BitVector simplified(BitVector formula) {
        return folds.spelledOut(symbols.isEmpty() ? formula : sharing.apply(formula));
    }

    private boolean areAlike(BitVector one, BitVector other) {
        return one.width() == other.width()
                && isRow(one) == isRow(other)
                && (!isRow(one) || one.operand(0).equals(other.operand(0)));
    }

    private MutableList<BitVector> outermost(List<BitVector> values, Predicate<BitVector> isTotal) {
        MutableList<BitVector> totals = Lists.mutable.empty();
        MutableList<BitVector> pending = Lists.mutable.withAll(values);
        for (Set<BitVector> seen = new LinkedHashSet<>(); pending.notEmpty(); ) {
            BitVector next = pending.remove(0);
            if (!next.hasData() || !seen.add(next)) {
                continue;
            }
            if (isScalarName(next)) {
                pending.add(folds.content(next));
            } else if (isTotal.test(next)) {
                totals.add(inAnyLane(next));
            } else {
                pending.addAll(next.operands());
            }
        }
        return totals.distinct();
    }

    private boolean isTotal(BitVector formula, FoldOperator operator) {
        return isRow(formula)
                || (folds.isName(formula) && isTotal(folds.content(formula), operator))
                || folds.of(formula).filter(fold -> fold.operator() == operator).isPresent()
                || operator.within(formula)
                        .filter(inner -> isTotal(formula.operand(0), inner))
                        .isPresent()
                || operator.operandsOf(formula).keySet().stream()
                        .anyMatch(each -> folds.isName(each) || isTotal(each, operator));
    }

    private boolean isScalarName(BitVector formula) {
        return folds.isName(formula) && folds.of(formula).orElseThrow().row().lanes() == 1;
    }

    private boolean isRow(BitVector total) {
        return folds.isName(total) && !total.operand(0).isConstant();
    }

    /** A row that is stored is compared whole, wherever its lanes end up. */
    private BitVector inAnyLane(BitVector total) {
        return isRow(total) ? folds.inLane(total, folds.laneOf(total, "any")) : total;
    }

    private BitVector shared(BitVector part) {
        Formulas all = part.all();
        if (isScalarName(part)) {
            return sharing.apply(folds.content(part));
        }
        String name = symbols.get(inAnyLane(part));
        return name == null
                ? part
                : all.function(name, part.width(), List.of(isRow(part) ? part.operand(0) : all.word(0)));
    }
}
