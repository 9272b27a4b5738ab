package hvx.cli.verify;

import hvx.cli.run.ProgressLine;
import hvx.core.api.InputException;
import hvx.core.api.Location;
import hvx.core.api.Source;
import hvx.prove.api.Proof;
import hvx.prove.api.Prover;
import hvx.sim.api.Candidate;
import hvx.sim.api.Verifier;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The bound and the limits of a proof. */
public final class ProofOptions {
    private static final String SOLVER = "com.microsoft.z3.Context";

    @Option(
            names = "--trips",
            paramLabel = "COUNT",
            description = "Accept a proof in which loops without a closed form go round at most this often.")
    private @Nullable Integer trips;

    @Option(
            names = "--time-limit",
            paramLabel = "SECONDS",
            description = "For the proof of each function. Default: ${DEFAULT-VALUE}.")
    private int seconds = Prover.DEFAULT_SECONDS;

    @Option(
            names = "--memory-limit",
            paramLabel = "MIB",
            description = "For the proof of each function. Default: ${DEFAULT-VALUE}.")
    private int megabytes = Prover.DEFAULT_MEGABYTES;

    public Proof prove(Verifier verifier, Source input, Candidate candidate) {
        requireSolver();
        PrintWriter errors = new PrintWriter(System.err, false, StandardCharsets.UTF_8);
        try (ProgressLine line = new ProgressLine(errors, System::nanoTime)) {
            return prover().withVerifier(verifier)
                    .onProgress(ProgressLine.hasTerminal() ? line::show : text -> {})
                    .prove(input, candidate);
        }
    }

    /** Reports on standard error, and returns the exit status. */
    public int check(Verifier verifier, Source input, Candidate candidate) {
        Proof proof = prove(verifier, input, candidate);
        System.err.print(proof.report());
        return exitStatus(proof);
    }

    int exitStatus(Proof proof) {
        return switch (proof.outcome()) {
            case PROVED -> 0;
            case BOUNDED -> trips == null ? 3 : 0;
            case UNKNOWN -> 3;
            case DIFFERENT -> 1;
        };
    }

    private Prover prover() {
        try {
            return (trips == null ? Prover.standard() : Prover.standard().withTrips(trips))
                    .withTimeLimit(Duration.ofSeconds(seconds))
                    .withMemoryLimit(megabytes);
        } catch (IllegalArgumentException refusal) {
            throw new InputException(Location.of("hvx"), String.valueOf(refusal.getMessage()));
        }
    }

    private static void requireSolver() {
        try {
            Class.forName(SOLVER, false, ProofOptions.class.getClassLoader());
        } catch (ClassNotFoundException absent) {
            throw new InputException(
                    Location.of("hvx"),
                    "a proof needs the solver Z3, which hvx.jar alone lacks; use bin/hvx of the archive, or put the jars of"
                            + " tools.aqua:z3-turnkey:4.14.1 and tools.aqua:turnkey-support:1.0.0 in a folder, and run"
                            + " java -cp 'hvx.jar:FOLDER/*' hvx.cli.Main");
        }
    }
}
