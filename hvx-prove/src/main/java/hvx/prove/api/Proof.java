package hvx.prove.api;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** What a {@link Prover} showed: a claim for each function, in the input's order. */
public record Proof(List<Claim> claims) {
    /** From the best to the worst. */
    public enum Outcome {
        /** For all data, addresses and trip counts. */
        PROVED,
        /** The same, but only for runs in which some loops end soon. */
        BOUNDED,
        UNKNOWN,
        /** The simulator has seen a difference. */
        DIFFERENT
    }

    /** What every proof takes for granted. */
    public static final List<String> ASSUMPTIONS = List.of(
            "the input's behaviour is defined, and its arguments keep to their attributes and to any bounds given",
            "no argument is poison, nor any byte that is loaded from the caller's memory",
            "no buffer has 2 GiB, wraps round the end of memory, or lies in the stack of the function",
            "no other thread writes what the input touches",
            "a float operation gives the same result for the same operands, in the default rounding mode");

    public Proof {
        claims = List.copyOf(claims);
    }

    /** The worst of the claims; unknown if there is none. */
    public Outcome outcome() {
        return claims.stream()
                .map(Claim::outcome)
                .max(Comparator.naturalOrder())
                .orElse(Outcome.UNKNOWN);
    }

    /** The claims and their assumptions as text for people, whose wording may change. */
    public String report() {
        return claims.isEmpty()
                ? "unknown: the input defines no function\n"
                : claims.stream().map(Claim::report).collect(Collectors.joining()) + assumptions();
    }

    /** The end of the report, which is empty if nothing was proved. */
    public String assumptions() {
        return claims.stream().anyMatch(claim -> claim.outcome().compareTo(Outcome.BOUNDED) <= 0)
                ? "assuming that\n"
                        + ASSUMPTIONS.stream().map(line -> "  " + line + "\n").collect(Collectors.joining())
                : "";
    }
}
