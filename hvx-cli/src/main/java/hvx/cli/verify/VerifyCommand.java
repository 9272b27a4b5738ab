package hvx.cli.verify;

import hvx.cli.io.UserFile;
import hvx.core.api.Source;
import hvx.sim.api.Verdict;
import hvx.sim.api.Verification;
import hvx.sim.api.Verification.Outcome;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code hvx verify}. */
@Command(
        name = "verify",
        description =
                "Checks by seeded trials that a candidate does what its input does, and keeps the memory contract.",
        footer = "%nExit status: 0 same, 1 different, 2 bad input, 3 undecided.")
public final class VerifyCommand implements Callable<Integer> {
    @Mixin
    private CheckedFiles files = new CheckedFiles();

    @Option(
            names = "--json",
            arity = "0..1",
            fallbackValue = "-",
            paramLabel = "FILE",
            description = "Also writes the verdicts as JSON. Default: standard output, in place of the text.")
    private @Nullable UserFile json;

    public static int exitStatus(Outcome outcome) {
        return switch (outcome) {
            case SAME -> 0;
            case DIFFERENT -> 1;
            case UNDECIDED -> 3;
        };
    }

    @Override
    public Integer call() {
        Source source = files.input();
        Verification found = files.verifier().verify(source, files.candidate(source));
        if (!UserFile.STANDARD.equals(json)) {
            UserFile.STANDARD.write(
                    found.verdicts().isEmpty()
                            ? found.report()
                            : found.verdicts().stream().map(this::report).collect(Collectors.joining()));
        }
        if (json != null) {
            json.write(VerifyJson.of(found));
        }
        return exitStatus(found.outcome());
    }

    private String report(Verdict verdict) {
        return verdict.report() + (verdict.outcome() == Outcome.DIFFERENT ? files.howToRepeat(verdict.function()) : "");
    }
}
