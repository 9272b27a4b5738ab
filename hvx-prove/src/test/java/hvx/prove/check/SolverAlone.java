package hvx.prove.check;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.codegen.api.Compiler;
import hvx.core.api.Source;
import hvx.sim.api.Candidate;
import hvx.sim.api.Verifier;
import hvx.sim.verify.Subject;
import java.time.Duration;

/** Proofs without the trials that {@code Prover} runs first, which would find many of the faults in these tests. */
final class SolverAlone {
    private SolverAlone() {}

    static Candidate compiled(String input) {
        return Candidate.object("f.o", Compiler.standard().toObject(new Source("f.ll", input)));
    }

    static String lines(String statements) {
        return statements == null ? "" : statements.replace(';', '\n');
    }

    static Candidate assembly(String text) {
        return Candidate.assembly(new Source("f.s", text));
    }

    static Candidate ir(String text) {
        return Candidate.ir(new Source("other.ll", text));
    }

    static ProofResult assertIs(ProofResult.Kind kind, String input, Candidate candidate) {
        ProofResult result = prove(input, candidate);
        assertThat(result.kind()).as(result.notes().toString()).isEqualTo(kind);
        return result;
    }

    static ProofResult prove(String input, Candidate candidate) {
        return prove(input, candidate, 3);
    }

    static ProofResult prove(String input, Candidate candidate, int trips) {
        Subject subject = ((Subject.Holder) Verifier.standard()
                        .checks(new Source("f.ll", input), candidate)
                        .get(0))
                .subject();
        return new ProofSetup(trips, Duration.ofHours(1), 4096, line -> {})
                .prove(subject, subject.code().orElseThrow());
    }
}
