package hvx.prove.check;

import hvx.prove.path.SymbolicCall;
import hvx.prove.term.BitVector;
import hvx.prove.term.FoldOperator;
import hvx.prove.term.Formulas;
import hvx.prove.term.Solver;
import hvx.prove.term.Valuation;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/**
 * Shows that two totals are equal. What the input's loops take are <i>terms</i>, each a formula of an address. The totals
 * are equal if each takes each term at any one address as often as the other does, and the rest is equal.
 */
final class TotalProof {
    /** A contribution that has been shown to be a term. */
    private record Use(BitVector term, AddressPattern pattern) {}

    /** A total, sorted out. */
    private record Account(MutableList<Use> uses, BitVector rest) {}

    private static final int SAMPLES = 4;
    private static final int MOST_DEALS = 2;

    private final SymbolicCall call;
    private final Solver solver;
    private final Suspicions facts;
    private final BitVector among;
    private final FoldOperator operator;
    private final TotalParts parts;

    TotalProof(SymbolicCall call, Solver solver, Suspicions facts, BitVector among, FoldOperator operator) {
        this.call = call;
        this.solver = solver;
        this.facts = facts;
        this.among = among;
        this.operator = operator;
        this.parts = new TotalParts(operator, call.folds, wish -> !shows(wish.not()));
    }

    boolean showsEqual(BitVector input, BitVector candidate) {
        MutableList<BitVector> terms = parts.of(input)
                .select(part -> part.isInLoop(call.folds))
                .flatCollect(part -> AddressPattern.guesses(part, call))
                .flatCollect(guess -> guess.asTerm().stream().toList())
                .distinct();
        Account wanted = terms.isEmpty() ? null : accountOf(input, terms, true).orElse(null);
        Account found =
                wanted == null ? null : accountOf(candidate, terms, false).orElse(null);
        return wanted != null
                && found != null
                && terms.allSatisfy(term -> shows(takeAlike(patternsOf(wanted, term), patternsOf(found, term), term)))
                && agree(facts, among, wanted.rest, found.rest);
    }

    /** Empty if a loop takes something that is no term. */
    private Optional<Account> accountOf(BitVector total, MutableList<BitVector> terms, boolean isInput) {
        MutableList<Use> uses = Lists.mutable.empty();
        BitVector rest = operator.identity(total);
        for (Contribution part : parts.of(total)) {
            Optional<List<Use>> use = usesOf(part, terms, isInput, MOST_DEALS);
            if (use.isPresent()) {
                uses.addAll(use.get());
            } else if (part.isInLoop(call.folds)) {
                return Optional.empty();
            } else {
                rest = part.addedTo(rest, operator);
            }
        }
        return Optional.of(new Account(uses, call.folds.spelledOut(rest)));
    }

    /** Widening leaves neighbours in every second or fourth lane. */
    private Optional<List<Use>> usesOf(Contribution part, List<BitVector> terms, boolean isInput, int deals) {
        if (part.guard().isZero()) {
            return Optional.of(List.of());
        }
        Optional<Use> whole = AddressPattern.guesses(part, call).stream()
                .flatMap(guess -> terms.stream().map(term -> new Use(term, guess)))
                .filter(guess -> seemsRight(guess) && (isInput ? isRead(guess) : isRight(guess)))
                .findFirst();
        List<Contribution> halves = whole.isPresent() || deals == 0 ? List.of() : part.dealt();
        if (halves.isEmpty()) {
            return whole.map(List::of);
        }
        return usesOf(halves.get(0), terms, isInput, deals - 1)
                .flatMap(even -> usesOf(halves.get(1), terms, isInput, deals - 1)
                        .map(odd -> Lists.mutable.withAll(even).withAll(odd)));
    }

    private boolean seemsRight(Use guess) {
        BitVector agrees =
                guess.pattern.expected(guess.term).equalTo(guess.pattern.part().value());
        BitVector isTaken = guess.pattern.part().guard();
        return IntStream.range(0, SAMPLES).allMatch(seed -> new Valuation((unknown, operands) -> BigInteger.valueOf(
                        operands.isEmpty()
                                ? call.inLongRun(unknown)
                                : new Random(operands.get(0).longValue() * SAMPLES + seed).nextLong()))
                .holds(isTaken.implies(agrees)));
    }

    /** The term's bytes are then read by the input, and so do not change under the candidate. */
    private boolean isRead(Use guess) {
        return guess.pattern.expected(guess.term).equals(guess.pattern.part().value());
    }

    /** Most hold on any path, and are then shown only once. */
    private boolean isRight(Use guess) {
        Contribution part = guess.pattern.part();
        BitVector expected = guess.pattern.expected(guess.term);
        // A doubt is not followed up here, since the facts may yet remove it.
        Suspicions anyPath = (wish, isThorough) -> solver.find(List.of(), isThorough ? wish.of(1) : wish);

        return agree(anyPath, part.guard(), expected, part.value())
                || agree(facts, among.and(part.happens()), expected, part.value());
    }

    private boolean agree(Suspicions known, BitVector where, BitVector input, BitVector candidate) {
        return CaseSplit.findDifference(
                        solver, known, where, change -> change.apply(input).equalTo(change.apply(candidate)))
                .isEmpty();
    }

    private static MutableList<AddressPattern> patternsOf(Account account, BitVector term) {
        return account.uses.collectIf(use -> use.term.equals(term), Use::pattern);
    }

    /** The candidate takes no term that the input does not, even if it takes it away again. */
    private BitVector takeAlike(MutableList<AddressPattern> wanted, MutableList<AddressPattern> found, BitVector term) {
        Formulas all = call.all;
        BitVector address = AddressPattern.place(all)
                .plus(wanted.isEmpty() ? all.word(0) : wanted.getFirst().base());
        BitVector isWanted = all.anyOf(wanted.collect(each -> each.covers(address)));
        BitVector isFound = all.anyOf(found.collect(each -> each.covers(address)));
        BitVector alike = operator == FoldOperator.ADD
                ? timesAt(address, wanted, term).equalTo(timesAt(address, found, term))
                : isWanted.implies(isFound);
        return alike.and(isFound.implies(isWanted))
                .and(all.allOf(wanted.toList()
                        .withAll(found)
                        .collect(AddressPattern::staysInMemory)
                        .distinct()));
    }

    private static BitVector timesAt(BitVector address, MutableList<AddressPattern> patterns, BitVector term) {
        return patterns.injectInto(
                term.of(0),
                (sum, each) -> sum.plus(each.covers(address)
                        .resized(term.width())
                        .times(each.part().times())));
    }

    private boolean shows(BitVector claim) {
        return facts.find(among.and(claim.not()), true).isEmpty();
    }
}
