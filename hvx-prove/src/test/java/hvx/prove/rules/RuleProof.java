package hvx.prove.rules;

import static hvx.core.ir.Shapes.bits;
import static hvx.core.ir.Shapes.listOf;

import hvx.core.ir.Type;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.Operand;
import hvx.core.rules.Rule;
import hvx.core.rules.Term;
import hvx.core.rules.TypedPattern;
import hvx.prove.meaning.LaneRow;
import hvx.prove.rules.SymbolicMatch.Distances;
import hvx.prove.rules.SymbolicMatch.Lengths;
import hvx.prove.term.BitVector;
import hvx.prove.term.BoundedSolver;
import hvx.prove.term.Formulas;
import hvx.prove.term.Limits;
import hvx.prove.term.Unknown;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;

/** Shows that a rule's replacement refines its pattern, for each typing and clause, and for both lengths of vector. */
final class RuleProof {
    enum Outcome {
        PROVED,
        WRONG,
        UNDECIDED
    }

    /** With the counterexample, or the reason. */
    record Result(Outcome outcome, String detail) {}

    private static final List<Integer> VECTOR_BYTES = List.of(128, 64);
    private static final int BYTES_PER_WORD = 4;

    private final Formulas all = new Formulas(new Limits(Duration.ofHours(1), 4096));
    private final Rule rule;
    private final Search search;
    private boolean canApply;

    private RuleProof(Rule rule, BoundedSolver solver) {
        this.rule = rule;
        this.search = new Search(all, solver);
    }

    static Result of(Rule rule, ListIterable<TypedPattern> typings, BoundedSolver solver) {
        RuleProof proof = new RuleProof(rule, solver);
        try {
            for (TypedPattern pattern : typings) {
                Optional<String> counterexample = proof.refute(pattern);
                if (counterexample.isPresent()) {
                    return new Result(Outcome.WRONG, counterexample.get());
                }
            }
            return proof.canApply
                    ? new Result(Outcome.PROVED, "")
                    : new Result(Outcome.WRONG, "as its guards never hold");
        } catch (Unknown unknown) {
            return new Result(Outcome.UNDECIDED, unknown.why());
        }
    }

    private Optional<String> refute(TypedPattern pattern) {
        List<Distances> cases = new GuardTerms(rule, pattern).distances.isEmpty()
                ? List.of(Distances.SMALL)
                : List.of(Distances.values());
        return lengthsOf(pattern).stream()
                .flatMap(lengths -> cases.stream().map(sizes -> new SymbolicMatch(all, rule, pattern, lengths, sizes)))
                .flatMap(match -> refute(match, pattern.type()).stream())
                .findFirst();
    }

    /** A generic operation treats each lane alike, so one lane stands for all. A mask may be for lanes of any width. */
    private List<Lengths> lengthsOf(TypedPattern pattern) {
        if (rule.kind() != Rule.Kind.VECTOR) {
            boolean hasRegisters = rule.pattern().mnemonic().variant() instanceof HexagonOp op && op.isVector();
            return VECTOR_BYTES.stream()
                    .limit(hasRegisters ? 2 : 1)
                    .map(bytes -> new Lengths(bytes, 1))
                    .toList();
        }
        boolean givesPair =
                ((HexagonOp) ((Term.Apply) rule.replacement()).mnemonic().variant())
                                .form()
                                .results()
                                .get(0)
                                .kind()
                        == Operand.Kind.VECTOR_PAIR;
        ListIterable<Integer> own = pattern.flattened()
                .collect(part -> bits(part.type()))
                .select(width -> width > 1)
                .take(1);
        ListIterable<Integer> widths = own.isEmpty()
                ? Lists.fixedSize.of(Byte.SIZE, Short.SIZE, Integer.SIZE)
                : own.collect(width -> givesPair ? width / 2 : width);
        return Lists.mutable
                .withAll(VECTOR_BYTES)
                .flatCollect(bytes -> widths.collect(width -> new Lengths(bytes, Byte.SIZE * bytes / width)));
    }

    private Optional<String> refute(SymbolicMatch match, Type root) {
        BitVector wasUndefined = all.anyOf(match.undefined);
        match.undefined.clear();
        SymbolicReplacement replacement = new SymbolicReplacement(match);
        LaneRow wanted = replacement.wanted(root);
        LaneRow found = replacement.found(root);
        if (wanted.lanes() != found.lanes()) {
            return Optional.of("it gives " + found.lanes() + " lanes for " + wanted.lanes());
        }
        LaneRow given = LaneRow.of(wanted.lanes(), all.allOf(match.assumptions).and(wasUndefined.not()));
        LaneRow cannotRun =
                LaneRow.of(wanted.lanes(), all.anyOf(match.undefined).or(all.anyOf(replacement.misfits)));
        for (BitVector lane : lanesOf(wanted.lanes())) {
            BitVector applies = given.lane(lane).value();
            LaneRow before = wanted.lane(lane);
            LaneRow after = found.lane(lane);
            BitVector matters = applies.and(before.poison().not());
            canApply = canApply || search.mayHold(matters);
            Optional<String> counterexample = search.find(
                            applies, cannotRun.lane(lane).value(), all.truth(false))
                    .map(values -> values + ": it divides wrongly, or an immediate does not fit")
                    .or(() -> search.find(matters, after.poison(), all.truth(false))
                            .map(values -> values + ": it gives poison"))
                    .or(() -> search.find(matters, after.value(), before.value())
                            .map(values -> values + ": it gives " + values.of(after.value()) + ", not "
                                    + values.of(before.value())));
            if (counterexample.isPresent()) {
                return counterexample.map(text -> "on " + root + " with " + text);
            }
        }
        return Optional.empty();
    }

    /** Any lane, by its place among four. Most instructions do the same in each word, so what they read follows from that. */
    private List<BitVector> lanesOf(int count) {
        if (count == 1) {
            return List.of(all.word(0));
        }
        BitVector first = all.variable(Search.GROUP, Integer.numberOfTrailingZeros(count / BYTES_PER_WORD))
                .resized(Integer.SIZE)
                .times(BYTES_PER_WORD);
        return listOf(BYTES_PER_WORD, first::plus);
    }
}
