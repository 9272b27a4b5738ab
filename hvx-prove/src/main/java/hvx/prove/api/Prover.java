package hvx.prove.api;

import hvx.core.api.InputException;
import hvx.core.api.Location;
import hvx.core.api.Source;
import hvx.prove.check.ProofResult;
import hvx.prove.check.ProofSetup;
import hvx.sim.api.Candidate;
import hvx.sim.api.Verdict;
import hvx.sim.api.Verification;
import hvx.sim.api.Verifier;
import hvx.sim.verify.Subject;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Proves that a candidate refines its input IR and keeps the memory contract, or finds a call in which it does not. A
 * prover is immutable.
 *
 * <pre>{@code
 * Proof proof = Prover.standard().prove(input, Candidate.object("kernel.o", bytes));
 * assertEquals(Proof.Outcome.PROVED, proof.outcome(), proof::report);
 * }</pre>
 */
public final class Prover {
    public static final int DEFAULT_TRIPS = 3;
    public static final int DEFAULT_SECONDS = 60;
    public static final int DEFAULT_MEGABYTES = 4096;

    private final Verifier verifier;
    private final ProofSetup setup;

    private Prover(Verifier verifier, ProofSetup setup) {
        this.verifier = verifier;
        this.setup = setup;
    }

    public static Prover standard() {
        return new Prover(
                Verifier.standard(),
                new ProofSetup(DEFAULT_TRIPS, Duration.ofSeconds(DEFAULT_SECONDS), DEFAULT_MEGABYTES, line -> {}));
    }

    /** Takes the target, the functions and the bounds on arguments from a verifier, whose trials run before each proof. */
    public Prover withVerifier(Verifier other) {
        return new Prover(other, setup);
    }

    /** How often a loop that has no closed form is followed. Sums are then only followed so far too. */
    public Prover withTrips(int trips) {
        require(trips > 0, "the number of trips must be positive, not " + trips);
        return new Prover(verifier, new ProofSetup(trips, setup.time(), setup.megabytes(), setup.progress()));
    }

    /** For each function, after its trials. */
    public Prover withTimeLimit(Duration time) {
        require(
                !time.isNegative() && !time.isZero() && time.toDays() < 366,
                "the time limit must be positive, and under a year");
        return new Prover(verifier, new ProofSetup(setup.trips(), time, setup.megabytes(), setup.progress()));
    }

    /** In MiB. The solver's half of it holds for all proofs in this process. */
    public Prover withMemoryLimit(int megabytes) {
        require(megabytes >= 64, "the memory limit must be at least 64 MiB, not " + megabytes);
        return new Prover(verifier, new ProofSetup(setup.trips(), setup.time(), megabytes, setup.progress()));
    }

    /** Tells the listener how far it is, in a few words, on a thread of its own. */
    public Prover onProgress(Consumer<String> listener) {
        return new Prover(verifier, new ProofSetup(setup.trips(), setup.time(), setup.megabytes(), listener));
    }

    /**
     * Proves each function in turn.
     *
     * @throws InputException if either side is malformed, or if no call of a function meets the assumptions
     */
    public Proof prove(Source input, Candidate candidate) {
        return new Proof(verifier.checks(input, candidate).stream()
                .map(check -> prove(check, input))
                .toList());
    }

    private Claim prove(Supplier<Verdict> check, Source input) {
        Subject subject = ((Subject.Holder) check).subject();
        Verdict tried = check.get();
        boolean differs = tried.outcome() == Verification.Outcome.DIFFERENT;
        if (differs || subject.code().isEmpty()) {
            return new Claim(
                    tried.function(),
                    differs ? Proof.Outcome.DIFFERENT : Proof.Outcome.UNKNOWN,
                    setup.trips(),
                    tried.notes());
        }
        ProofResult result = setup.prove(subject, subject.code().get());
        if (result.kind() == ProofResult.Kind.VACUOUS) {
            throw new InputException(
                    Location.of(input.name()),
                    "the assumptions contradict each other: no call of @" + tried.function()
                            + " keeps to the bounds and the attributes, and has defined behaviour");
        }
        return new Claim(tried.function(), Proof.Outcome.valueOf(result.kind().name()), setup.trips(), result.notes());
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalArgumentException(otherwise);
        }
    }
}
