package hvx.prove.check;

import hvx.prove.path.Side;
import hvx.prove.path.SymbolicCall;
import hvx.prove.term.BitVector;
import hvx.prove.term.Solver;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.eclipse.collections.api.list.ImmutableList;

/** Tries a proof with ever greater bounds, so that something is shown even if the time runs out. */
record ProofRounds(SymbolicCall call, Solver solver, Side candidate, Examples examples, Consumer<String> progress) {
    /** The facts are what the user has said of the arguments. */
    ProofResult run(Side input, ImmutableList<BitVector> facts, int trips, boolean acceptsBound) {
        try {
            return deepen(input, facts, trips, acceptsBound);
        } catch (FunctionProof.Refuted refuted) {
            return new ProofResult(
                    ProofResult.Kind.DIFFERENT,
                    String.valueOf(refuted.getMessage()).lines().toList());
        }
    }

    private ProofResult deepen(Side input, ImmutableList<BitVector> facts, int trips, boolean acceptsBound) {
        boolean readsFinalBytes = true;
        Optional<String> shown = Optional.empty();
        for (int bound = 1; ; ) {
            FunctionProof proof = new FunctionProof(this, bound, readsFinalBytes);
            ProofResult result = proof.run(input, facts);
            if (readsFinalBytes && proof.mayDoBetterExactly()) {
                readsFinalBytes = false;
                continue;
            } else if (result.kind() != ProofResult.Kind.BOUNDED) {
                return result.kind() == ProofResult.Kind.UNKNOWN ? result.noting(shown) : result;
            }
            if (bound == 1
                    && !acceptsBound
                    && call.folds.isWanted()
                    && provesWithFolds(input, facts, readsFinalBytes)) {
                return new ProofResult(ProofResult.Kind.PROVED, List.of());
            }
            Optional<String> stop = proof.searchLongRuns(0);
            if (bound == trips) {
                result = result.noting(stop.or(() -> proof.searchLongRuns(trips))
                        .map(why -> "the search of longer runs ended early: " + why));

                return proof.hasWholeRuns()
                        ? result
                        : new ProofResult(ProofResult.Kind.UNKNOWN, result.notes())
                                .noting(Optional.of("no run ends within " + trips + " trips"));
            } else if (proof.hasWholeRuns()) {
                shown = Optional.of("it is proved up to a bound of " + bound + ", since "
                        + result.notes().get(0));
            }
            bound = (int) Math.min(2L * bound, trips);
        }
    }

    /** It leaves a third of the time for a bounded proof. */
    private boolean provesWithFolds(Side input, ImmutableList<BitVector> facts, boolean readsFinalBytes) {
        call.folds.setAllowed(true);
        ProofResult result =
                solver.limits().leavingAThird(() -> new FunctionProof(this, 1, readsFinalBytes).run(input, facts));
        call.folds.setAllowed(false);
        return result.kind() == ProofResult.Kind.PROVED;
    }
}
