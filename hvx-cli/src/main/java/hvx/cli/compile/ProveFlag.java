package hvx.cli.compile;

import hvx.cli.verify.ProofOptions;
import hvx.core.api.Source;
import hvx.sim.api.Candidate;
import hvx.sim.api.Verifier;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flag that has a command prove its own output. */
final class ProveFlag {
    @Option(
            names = "--prove",
            description = "Prove the result as 'hvx prove' does, with its exit status, and write it only if that is 0.")
    private boolean isGiven;

    @Mixin
    private ProofOptions options = new ProofOptions();

    boolean isGiven() {
        return isGiven;
    }

    /** Returns the exit status, which is 0 if no proof is asked for. */
    int check(Verifier verifier, Source input, Candidate output) {
        return isGiven ? options.check(verifier, input, output) : 0;
    }
}
