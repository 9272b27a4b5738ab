package hvx.prove.check;

import hvx.prove.path.Explorer;
import hvx.prove.path.FinalBytes;
import hvx.prove.path.Happening;
import hvx.prove.path.Side;
import hvx.prove.path.SymbolicCall;
import hvx.prove.term.BitVector;
import hvx.prove.term.Solver;
import hvx.prove.term.Unknown;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;

/** Follows each path of the input, and under its facts each path of the candidate. */
final class FunctionProof implements Explorer.Judge {
    /** Ends the proof with a difference that the simulator has seen too. */
    static final class Refuted extends RuntimeException {
        private static final long serialVersionUID = 1;

        Refuted(List<String> lines) {
            super(String.join("\n", lines), null, false, false);
        }
    }

    /** After so many paths without an answer, the others are not worth the wait. */
    private static final int MOST_DOUBTS = 8;

    private final ProofRounds rounds;
    private final int bound;
    private final FinalBytes finalBytes;
    private final MutableList<Explorer.Ending> unfinished = Lists.mutable.empty();
    private final Set<String> cuts = new LinkedHashSet<>();
    private final MutableList<String> doubts = Lists.mutable.empty();
    private boolean mayDoBetterExactly;
    private int paths;

    /** Takes how often a loop without a closed form may go round. */
    FunctionProof(ProofRounds rounds, int bound, boolean readsFinalBytes) {
        this.rounds = rounds;
        this.bound = bound;
        this.finalBytes = new FinalBytes(space -> readsFinalBytes);
    }

    ProofResult run(Side input, ImmutableList<BitVector> facts) {
        input.setFinalBytes(finalBytes);
        try {
            new Explorer(this, bound).explore(input.start(), facts);
        } catch (Unknown why) {
            mayDoBetterExactly &= !why.isFinal();
            doubts.add(why.why());
        }
        if (doubts.notEmpty()) {
            return new ProofResult(ProofResult.Kind.UNKNOWN, doubts.distinct().take(3));
        }
        return new ProofResult(
                !cuts.isEmpty()
                        ? ProofResult.Kind.BOUNDED
                        : paths == 0 ? ProofResult.Kind.VACUOUS : ProofResult.Kind.PROVED,
                Lists.mutable.withAll(cuts).collect(loop -> "no closed form was found for the loop at " + loop));
    }

    /** Follows the input alone as far as it can, which shows what kinds of loops it has. */
    void survey(Side input, ImmutableList<BitVector> facts) {
        input.setFinalBytes(finalBytes);
        try {
            Explorer.tryOut(input.start(), this, facts, null);
        } catch (Unknown why) {
            doubts.add(why.why());
        }
    }

    /** Whether some run of the input ends within the bound. */
    boolean hasWholeRuns() {
        return paths > 0;
    }

    /** Whether its doubts may come of {@link FinalBytes}. */
    boolean mayDoBetterExactly() {
        return mayDoBetterExactly && doubts.notEmpty();
    }

    /** Looks for a difference in the first iterations of the runs that were cut. Gives the reason if it must stop early. */
    Optional<String> searchLongRuns(int trips) {
        try {
            unfinished.each(ending -> new PathPair(this, ending).explore(rounds.candidate(), trips));
            return Optional.empty();
        } catch (Unknown why) {
            return Optional.of(why.why());
        }
    }

    SymbolicCall call() {
        return rounds.call();
    }

    /** Those of the input. */
    FinalBytes finalBytes() {
        return finalBytes;
    }

    Solver solver() {
        return rounds.solver();
    }

    @Override
    public boolean allows(ImmutableList<BitVector> facts, BitVector wish) {
        return solver().find(facts.castToList(), wish).isPresent();
    }

    @Override
    public boolean shows(ImmutableList<BitVector> facts, BitVector claim) {
        return solver().shows(facts.castToList(), claim);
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
        if (!allows(input.facts(), call().all.truth(true))) {
            return;
        } else if (input.cutAt().isPresent()) {
            cut(input.cutAt().get());
            unfinished.add(input);
        } else {
            paths++;
            try {
                new PathPair(this, input).explore(rounds.candidate(), bound);
            } finally {
                mayDoBetterExactly |= !finalBytes.used().isEmpty()
                        || !rounds.candidate().finalBytes().used().isEmpty();
            }
        }
    }

    @Override
    public void lost(Unknown why) {
        // An induction that has lost one path is worth nothing.
        if (why.isFinal() || call().folds.isAllowed() || doubts.size() >= MOST_DOUBTS) {
            throw why;
        }
        doubts.add(why.why());
    }

    void cut(String loop) {
        cuts.add(loop);
    }

    void countPair() {
        rounds.progress()
                .accept("@" + call().function.name() + ": " + paths + " paths, " + solver().queries() + " queries");
    }

    /**
     * Tries a run in which all this holds in the simulator.
     *
     * @param counts whether the proof fails even if the simulator sees nothing
     */
    void suspect(ImmutableList<BitVector> failure, String what, boolean counts) {
        rounds.examples().replay(solver(), failure).ifPresent(lines -> {
            throw new Refuted(lines);
        });
        if (counts) {
            throw Unknown.because("it was not ruled out that " + what + ", but no run shows it");
        }
    }
}
