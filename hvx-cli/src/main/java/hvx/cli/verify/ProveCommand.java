package hvx.cli.verify;

import hvx.cli.io.UserFile;
import hvx.core.api.Source;
import hvx.prove.api.Claim;
import hvx.prove.api.Proof;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code hvx prove}. */
@Command(
        name = "prove",
        description =
                "Proves that a candidate does what its input does and keeps the memory contract, or shows where not.",
        footer = "%nExit status: 0 proved, 1 different, 2 bad input, 3 unknown or bounded.")
public final class ProveCommand implements Callable<Integer> {
    @Mixin
    private CheckedFiles files = new CheckedFiles();

    @Mixin
    private ProofOptions options = new ProofOptions();

    @Override
    public Integer call() {
        Source source = files.input();
        Proof proof = options.prove(files.verifier(), source, files.candidate(source));
        UserFile.STANDARD.write(
                proof.claims().isEmpty()
                        ? proof.report()
                        : proof.claims().stream().map(this::report).collect(Collectors.joining())
                                + proof.assumptions());
        return options.exitStatus(proof);
    }

    private String report(Claim claim) {
        return claim.report() + (claim.outcome() == Proof.Outcome.DIFFERENT ? files.howToRepeat(claim.function()) : "");
    }
}
