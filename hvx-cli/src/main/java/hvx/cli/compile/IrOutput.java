package hvx.cli.compile;

import hvx.cli.io.UserFile;
import hvx.cli.verify.VerifyCommand;
import hvx.core.api.Source;
import hvx.sim.api.Candidate;
import hvx.sim.api.Verification;
import hvx.sim.api.Verification.Outcome;
import hvx.sim.api.Verifier;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags of a command that writes IR: where to, and whether to check it first. */
final class IrOutput {
    @Option(
            names = {"-o", "--output"},
            paramLabel = "OUT.ll",
            description = "Default: standard output.")
    private UserFile file = UserFile.STANDARD;

    @Option(
            names = "--verify",
            description = "Check the result as 'hvx verify' does, with its exit status, and write none that differs.")
    private boolean verify;

    @Mixin
    private ProveFlag proof = new ProveFlag();

    /** Returns the exit status. */
    int write(Source input, Source result, Verifier verifier) {
        int status = proof.check(verifier.withQfloatOnlyWhereAllowed(true), input, Candidate.ir(result));
        if (status != 0) {
            return status;
        }
        Outcome outcome = Outcome.SAME;
        if (verify) {
            Verification found = verifier.withQfloatOnlyWhereAllowed(true).verify(input, Candidate.ir(result));
            System.err.print(found.report());
            outcome = found.outcome();
        }
        if (outcome != Outcome.DIFFERENT) {
            file.write(result.text());
        }
        return VerifyCommand.exitStatus(outcome);
    }
}
