package hvx.cli.verify;

import hvx.cli.run.RunSyntax;
import hvx.core.api.InputException;
import hvx.core.api.Location;
import hvx.sim.api.Verifier;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that shape the trials of the equivalence check. */
final class TrialOptions {
    private static final Pattern BOUND =
            Pattern.compile("%?(?<name>[^=]+)=(?<low>-?\\w+)(\\.\\.(?<high>-?\\w+)(:(?<step>\\w+))?)?");

    @Option(
            names = "--argument",
            paramLabel = "NAME=LOW[..HIGH[:STEP]]",
            description = "Pin or bound an argument, by name or position. For a pointer, its offset in a page.")
    private List<String> bounds = new ArrayList<>();

    @Option(
            names = "--trials",
            paramLabel = "COUNT",
            description = "How many random trials must agree for each function. Default: ${DEFAULT-VALUE}.")
    private int trials = Verifier.DEFAULT_TRIALS;

    @Option(names = "--seed", paramLabel = "NUMBER", description = "Chooses the trials. Default: ${DEFAULT-VALUE}.")
    private long seed = Verifier.DEFAULT_SEED;

    @Option(
            names = "--max-steps",
            paramLabel = "COUNT",
            description = "The most instructions in one run of the input. Default: ${DEFAULT-VALUE}.")
    private long steps = Verifier.DEFAULT_STEP_LIMIT;

    @Option(
            names = "--tolerance",
            paramLabel = "SHARE",
            description = "For computed floats, in place of the error bound that follows the computation.")
    private @Nullable Double tolerance;

    @Option(
            names = "--vtcm",
            paramLabel = "NAME|ADDRESS:BYTES",
            description = "A pointer argument, a variable or a range in VTCM. Gathers and scatters fault elsewhere.")
    private List<String> vtcm = new ArrayList<>();

    Verifier verifier() {
        try {
            Verifier verifier =
                    Verifier.standard().withTrials(trials).withSeed(seed).withStepLimit(steps);
            for (String bound : bounds) {
                verifier = bounded(verifier, bound);
            }
            for (String place : vtcm) {
                Verifier before = verifier;
                verifier = RunSyntax.vtcm(
                        place, before::withVtcm, name -> before.withVtcm(name.replaceFirst("^[%@]", "")));
            }
            return tolerance == null ? verifier : verifier.withTolerance(tolerance);
        } catch (IllegalArgumentException refusal) {
            throw new InputException(Location.of("hvx"), String.valueOf(refusal.getMessage()));
        }
    }

    private static Verifier bounded(Verifier verifier, String bound) {
        Matcher parts = BOUND.matcher(bound);
        if (!parts.matches()) {
            throw new IllegalArgumentException("'" + bound + "' is not a bound such as n=512 or n=0..4096:4");
        }
        long low = number(parts.group("low"), 0);
        return verifier.withArgument(
                parts.group("name"), low, number(parts.group("high"), low), number(parts.group("step"), 1));
    }

    private static long number(@Nullable String text, long otherwise) {
        return text == null ? otherwise : RunSyntax.integer(text, Long.BYTES);
    }
}
