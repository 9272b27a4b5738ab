package hvx.prove.check;

import hvx.prove.path.IrSide;
import hvx.prove.path.Side;
import hvx.prove.path.SymbolicCall;
import hvx.prove.term.BitVector;
import hvx.prove.term.Solver;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.eclipse.collections.api.list.ImmutableList;

/** Tries induction, and then ever greater bounds, so that something is shown even if the time runs out. */
record ProofRounds(SymbolicCall call, Solver solver, Side candidate, Examples examples, Consumer<String> progress) {
    /** The facts are what the user has said of the arguments. */
    ProofResult run(IrSide input, ImmutableList<BitVector> facts, int trips) {
        try {
            return deepen(input, facts, trips);
        } catch (FunctionProof.Refuted refuted) {
            return new ProofResult(
                    ProofResult.Kind.DIFFERENT,
                    String.valueOf(refuted.getMessage()).lines().toList());
        }
    }

    private ProofResult deepen(IrSide input, ImmutableList<BitVector> facts, int trips) {
        if (provesByInduction(input, facts)) {
            return new ProofResult(ProofResult.Kind.PROVED, List.of());
        }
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

    /** For an input with an outer loop or a reduction. It leaves half of the time for a bounded proof. */
    private boolean provesByInduction(IrSide input, ImmutableList<BitVector> facts) {
        return solver.limits().inHalfOfTheTime(() -> {
            new FunctionProof(this, 1, true).survey(input, facts);
            call.folds.setAllowed(true);
            input.setMayGoByRows(true);
            boolean isProved = input.hasMetOuterLoop() && proves(input, facts);
            input.setMayGoByRows(false);
            isProved = isProved || (call.folds.isWanted() && proves(input, facts));
            call.folds.setAllowed(false);
            return isProved;
        });
    }

    private boolean proves(IrSide input, ImmutableList<BitVector> facts) {
        FunctionProof proof = new FunctionProof(this, 1, true);
        return proof.run(input, facts).kind() == ProofResult.Kind.PROVED
                || (proof.mayDoBetterExactly()
                        && new FunctionProof(this, 1, false).run(input, facts).kind() == ProofResult.Kind.PROVED);
    }
}
