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
    private static final Pattern PADDING =
            Pattern.compile("([%@]?(?<name>[^=]+)=)?((?<before>\\d\\w*):)?(?<after>\\d\\w*)");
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

    @Option(names = "--rtol", paramLabel = "SHARE", description = "The same, relative to the input's value alone.")
    private @Nullable Double relative;

    @Option(names = "--atol", paramLabel = "DISTANCE", description = "The same, absolute. Tolerances add up.")
    private @Nullable Double absolute;

    @Option(names = "--ulps", paramLabel = "COUNT", description = "The same, in units of the last place.")
    private @Nullable Double ulps;

    @Option(
            names = "--padding",
            paramLabel = "[NAME=][BEFORE:]AFTER",
            description = "Bytes that may be read around those that the input touches. Default name: every buffer.")
    private List<String> paddings = new ArrayList<>();

    @Option(
            names = "--scratch",
            paramLabel = "NAME[=BYTES]",
            description = "A pointer argument or a variable that may be read and written, and is not compared.")
    private List<String> scratches = new ArrayList<>();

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
            for (String padding : paddings) {
                verifier = padded(verifier, padding);
            }
            for (String scratch : scratches) {
                String[] parts = scratch.replaceFirst("^[%@]", "").split("=", 2);
                verifier = parts.length == 1
                        ? verifier.withScratch(parts[0])
                        : verifier.withScratch(parts[0], bytes(parts[1]));
            }
            verifier = relative == null ? verifier : verifier.withRelativeTolerance(relative);
            verifier = absolute == null ? verifier : verifier.withAbsoluteTolerance(absolute);
            verifier = ulps == null ? verifier : verifier.withUlpTolerance(ulps);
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

    private static Verifier padded(Verifier verifier, String padding) {
        Matcher parts = PADDING.matcher(padding);
        if (!parts.matches()) {
            throw new IllegalArgumentException("'" + padding + "' is not padding such as 128, in=128 or in=64:128");
        }
        int before = bytes(parts.group("before"));
        int after = bytes(parts.group("after"));
        return parts.group("name") == null
                ? verifier.withPadding(before, after)
                : verifier.withPadding(parts.group("name"), before, after);
    }

    private static int bytes(@Nullable String text) {
        return text == null ? 0 : (int) RunSyntax.integer(text, Integer.BYTES);
    }

    private static long number(@Nullable String text, long otherwise) {
        return text == null ? otherwise : RunSyntax.integer(text, Long.BYTES);
    }
}
