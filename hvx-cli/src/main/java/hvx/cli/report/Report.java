package hvx.cli.report;

import hvx.sim.api.Profile;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * The profile of one build, or of two that ran in the same way: before and after.
 *
 * @param hertz the processor's clock, if the user has stated one
 */
public record Report(List<Build> builds, OptionalDouble hertz) {
    /** A build, with the exit status of its run. */
    public record Build(String name, Profile profile, int status) {
        long cycles() {
            return profile.total().cycles();
        }
    }

    Build before() {
        return builds.get(0);
    }

    Optional<Build> after() {
        return builds.stream().skip(1).findFirst();
    }

    /** Every report carries this. */
    public static String caveat(String model) {
        return "Cycles are modelled, not measured (model: " + model + ").";
    }

    String title() {
        String function = before().profile().function();
        return before().name() + (function.isEmpty() ? "" : ": " + function + " and what it calls");
    }

    List<String> advice() {
        List<String> advice = new ArrayList<>(before().profile().advice());
        if (before().cycles() == 0) {
            advice.add("Nothing was counted: the function never ran, or was inlined into its callers.");
        }
        after().map(this::comparison).ifPresent(advice::add);
        return advice;
    }

    private String comparison(Build after) {
        long saved = before().cycles() - after.cycles();
        if (after.status() != before().status()) {
            return Figures.format(
                    "The two runs do not compare: %s ended with status %d, and %s with %d.",
                    before().name(), before().status(), after.name(), after.status());
        } else if (saved == 0 || after.cycles() == 0) {
            return Figures.format("With %s it takes %,d cycles.", after.name(), after.cycles());
        }
        return Figures.format(
                "%s would %s %,d cycles: %,d in place of %,d, or %.2f times the speed.",
                after.name(),
                saved > 0 ? "save" : "add",
                Math.abs(saved),
                after.cycles(),
                before().cycles(),
                (double) before().cycles() / after.cycles());
    }
}
