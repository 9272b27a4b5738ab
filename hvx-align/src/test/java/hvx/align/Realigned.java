package hvx.align;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.align.api.AlignReport;
import hvx.align.api.Aligner;
import hvx.align.api.Alignment;
import hvx.core.api.Source;
import hvx.core.api.TargetOverride;
import hvx.core.text.IrReader;
import hvx.sim.api.Candidate;
import hvx.sim.api.Verification;
import hvx.sim.api.Verifier;
import java.util.regex.Pattern;

/** An input and what the transform made of it. */
record Realigned(Source input, TargetOverride target, String ir, AlignReport report) {
    static Realigned of(Source input, TargetOverride target, boolean always) {
        Alignment aligned =
                Aligner.standard().withTarget(target).withAlways(always).align(input);
        // Reading checks the IR.
        IrReader.read(new Source(input.name(), aligned.ir()));
        return new Realigned(input, target, aligned.ir(), aligned.report());
    }

    Verification verify(String candidate, int trials) {
        return Verifier.standard()
                .withTarget(target)
                .withTrials(trials)
                .verify(input, Candidate.ir(new Source("realigned.ll", candidate)));
    }

    void assertSameResults(int trials) {
        Verification found = verify(ir, trials);
        assertThat(found.outcome())
                .as(() -> target + "\n" + found.report() + input.text())
                .isEqualTo(Verification.Outcome.SAME);
    }

    /** How many instructions hold a match. */
    long count(String regex) {
        Pattern pattern = Pattern.compile(regex);
        return ir.lines()
                .filter(line -> line.startsWith("  ") && pattern.matcher(line).find())
                .count();
    }

    boolean hasStreams() {
        return report.functions().stream()
                .flatMap(function -> function.loops().stream())
                .anyMatch(loop -> loop.decision().realigned());
    }
}
