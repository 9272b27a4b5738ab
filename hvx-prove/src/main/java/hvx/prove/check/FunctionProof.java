package hvx.prove.check;

import java.util.stream.IntStream;
import java.util.Collection;
import hvx.prove.path.FinalBytes;
import hvx.prove.path.Explorer;
import hvx.prove.path.Happening;
import hvx.prove.path.Side;
import hvx.prove.path.SymbolicCall;
import hvx.prove.term.BitVector;
import hvx.prove.term.Solver;
import hvx.prove.term.Unknown;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;

/** Follows each path of the input, and under its facts each path of the candidate. */
public final class FunctionProof implements Explorer.Judge {
    /** Ends the proof with a difference that the simulator has seen too. */
    private static final class Refuted extends RuntimeException {
        private static final long serialVersionUID = 1;

        Refuted(List<String> lines) {
            super(String.join("\n", lines), null, false, false);
        }
    }

    /** After so many paths without an answer, the others are not worth the wait. */
    private static final int MOST_DOUBTS = 8;

    private final SymbolicCall call;
    private final Solver solver;
    private final Side candidate;
    private final int bound;
    private final Examples examples;
    private final Consumer<String> progress;
    private final MutableList<Explorer.Ending> unfinished = Lists.mutable.empty();
    private final Set<String> cuts = new LinkedHashSet<>();
    private final MutableList<String> doubts = Lists.mutable.empty();
        private final MutableList<String> searchNotes = Lists.mutable.empty();
    private FinalBytes finalBytes = new FinalBytes(space -> false);
    private boolean hasReadFinalBytes;
    private boolean isOutOfMeans;
    private int paths;
    private int pairs;

    /** Takes how often a loop without a closed form may go round. */
    public FunctionProof(
            SymbolicCall call, Solver solver, Side candidate, int bound, Examples examples, Consumer<String> progress) {
        this.call = call;
        this.solver = solver;
        this.candidate = candidate;
        this.bound = bound;
        this.examples = examples;
        this.progress = progress;
    }

    /** The facts are what the user has said of the arguments. */
    public ProofResult run(Side input, ImmutableList<BitVector> facts) {
                try {
            explore(input, facts, new FinalBytes(space -> true));
            if (doubts.notEmpty() && !isOutOfMeans && hasReadFinalBytes) {
                explore(input, facts, new FinalBytes(space -> false));
            }

        } catch (Refuted refuted) {
            return new ProofResult(
                    ProofResult.Kind.DIFFERENT,
                    String.valueOf(refuted.getMessage()).lines().toList());
        }
        if (doubts.notEmpty()) {
            return new ProofResult(ProofResult.Kind.UNKNOWN, doubts.distinct().take(3));
        } else if (paths == 0 && !cuts.isEmpty()) {
            return new ProofResult(
                    ProofResult.Kind.UNKNOWN,
                    List.of("no run ends within " + bound + " trips of the loop at "
                            + cuts.iterator().next()));
        }
        List<String> notes = Lists.mutable.withAll(cuts).collect(loop -> "no closed form was found for the loop at " + loop).withAll(searchNotes);
        return new ProofResult(
                paths == 0
                        ? ProofResult.Kind.VACUOUS
                        : cuts.isEmpty() ? ProofResult.Kind.PROVED : ProofResult.Kind.BOUNDED,
                notes);
    }

    private void explore(Side input, ImmutableList<BitVector> facts, FinalBytes allowed) {
        List.of(unfinished, cuts, doubts, searchNotes).forEach(Collection::clear);
        paths = 0;
        finalBytes = allowed;
        input.setFinalBytes(allowed);
        try {
            new Explorer(this, bound).explore(input.start(), facts);
        } catch (Unknown why) {
            isOutOfMeans = why.isFinal();

            doubts.add(why.why());
            return;
        }
        searchLongRuns();
    }

    /** Looks for a difference in the first iterations of the runs that were cut, the very first before the others. */
    private void searchLongRuns() {
        int counted = doubts.size();
        try {
            IntStream.of(0, bound).forEach(trips -> unfinished.each(ending -> new PathPair(this, ending).explore(candidate, trips)));
        } catch (Unknown why) {
            searchNotes.add("the search of longer runs ended early: " + why.why());
        }
        doubts.subList(counted, doubts.size()).clear();
    }

    SymbolicCall call() {
        return call;
    }

        /** Those of the input. */
    FinalBytes finalBytes() {
        return finalBytes;
    }

    Solver solver() {
        return solver;
    }

    @Override
    public boolean allows(ImmutableList<BitVector> facts, BitVector wish) {
        return solver.find(facts.castToList(), wish).isPresent();
    }

    @Override
    public boolean shows(ImmutableList<BitVector> facts, BitVector claim) {
        return solver.shows(facts.castToList(), claim);
    }

    @Override
    public void check(ImmutableList<BitVector> facts, List<Happening> happenings) {
        for (Happening each : happenings) {
            if (each instanceof Happening.Condition condition && !shows(facts, condition.truth())) {
                throw Unknown.because(condition.otherwise());
            }
        }
    }

    @Override
    public void ended(Explorer.Ending input) {
        if (!allows(input.facts(), call.all.truth(true))) {
            return;
        } else if (input.cutAt().isPresent()) {
            cut(input.cutAt().get());
            unfinished.add(input);
        } else {
            paths++;
                        try {
                new PathPair(this, input).explore(candidate, bound);
            } finally {
                hasReadFinalBytes |= !finalBytes.used().isEmpty() || !candidate.finalBytes().used().isEmpty();
            }

        }
    }

    @Override
    public void lost(Unknown why) {
        if (why.isFinal() || doubts.size() >= MOST_DOUBTS) {
            throw why;
        }
        doubts.add(why.why());
    }

    void cut(String loop) {
        cuts.add(loop);
    }

    void countPair() {
        progress.accept(
                "@" + call.function.name() + ": " + ++pairs + " pairs of paths, " + solver.queries() + " queries");
    }

    /**
     * Tries a run in which all this holds in the simulator.
     *
     * @param counts whether the proof fails even if the simulator sees nothing
     */
    void suspect(ImmutableList<BitVector> failure, String what, boolean counts) {
        examples.replay(solver, failure).ifPresent(lines -> {
            throw new Refuted(lines);
        });
        if (counts) {
            throw Unknown.because("it was not ruled out that " + what + ", but no run shows it");
        }
    }
}
