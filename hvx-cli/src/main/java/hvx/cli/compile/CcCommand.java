package hvx.cli.compile;

import hvx.cli.cc.Choices;
import hvx.cli.cc.Launcher;
import hvx.cli.cc.ServerLink;
import hvx.cli.option.AlignOptions;
import hvx.core.api.InputException;
import hvx.core.api.Location;
import hvx.sim.api.Verifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code hvx cc}. */
@Command(
        name = "cc",
        description = "Runs a clang command, and puts the toolkit's code in the HVX objects that it makes.",
        footer = "%nIn a build: CC=\"hvx cc clang\", or -DCMAKE_C_COMPILER_LAUNCHER=\"hvx;cc\".")
public final class CcCommand implements Callable<Integer> {
    private static final String STRICT = "--strict";

    private enum BackEnd {
        HVX,
        CLANG
    }

    @Parameters(arity = "1..*", paramLabel = "COMPILER ARGS", hideParamSyntax = true, description = "The command.")
    private List<String> command = new ArrayList<>();

    @Option(names = "--back-end", paramLabel = "WHOSE", description = "hvx (default) or clang.")
    private BackEnd backEnd = BackEnd.HVX;

    @Option(names = STRICT, description = "Fail, and say why, where clang would make a file's machine code.")
    private boolean strict;

    @Option(
            names = "--verify",
            description = "Check each function as 'hvx verify' does, and fail if one differs or none is checked.")
    private boolean verify;

    @Option(names = "--remarks", description = "Say which way each file goes and why, and what each pass chose.")
    private boolean remarks;

    @Option(names = "--no-server", description = "Do all the work in this process, and leave none running.")
    private boolean noServer;

    @Mixin
    private AlignOptions align = new AlignOptions();

    @Mixin
    private ProveFlag proof = new ProveFlag();

    @Mixin
    private CheckOptions checks = new CheckOptions();

    /**
     * The command as a build nearly always gives it, with no option but {@code --strict}. Starting the parser of options
     * would take a third of a small file's time.
     */
    public static Optional<CcCommand> ifPlain(List<String> words) {
        CcCommand plain = new CcCommand();
        plain.strict = words.indexOf(STRICT) == 0;
        plain.command = words.subList(plain.strict ? 1 : 0, words.size());
        return plain.command.isEmpty() || plain.command.get(0).startsWith("-") ? Optional.empty() : Optional.of(plain);
    }

    @Override
    public Integer call() {
        Choices choices = new Choices(chosenBackEnd(), align.always(), remarks, checks.areAsked());
        Optional<Verifier> verifier = verify || proof.isGiven() ? Optional.of(Verifier.standard()) : Optional.empty();
        return new Launcher(
                        choices,
                        verifier,
                        proof.isGiven() ? Optional.of(proof::check) : Optional.empty(),
                        noServer ? Optional.empty() : ServerLink.ofLauncher())
                .run(command);
    }

    private Choices.BackEnd chosenBackEnd() {
        if (backEnd == BackEnd.HVX) {
            return strict ? Choices.BackEnd.OURS_ONLY : Choices.BackEnd.OURS_OR_CLANGS;
        } else if (strict) {
            throw new InputException(Location.of("hvx cc"), "--strict forbids --back-end clang");
        }
        return Choices.BackEnd.CLANGS;
    }
}
