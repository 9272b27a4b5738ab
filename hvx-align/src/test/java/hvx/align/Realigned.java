package hvx.align;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.align.address.AddressInfo;
import hvx.align.api.AlignReport;
import hvx.align.api.Aligner;
import hvx.align.api.Alignment;
import hvx.align.group.AlignGroups;
import hvx.align.pass.AlignVectors;
import hvx.align.pipeline.AlignStreams;
import hvx.core.api.Source;
import hvx.core.api.TargetOverride;
import hvx.core.ir.Function;
import hvx.core.text.IrChecker;
import hvx.core.text.IrReader;
import hvx.sim.api.Candidate;
import hvx.sim.api.Verification;
import hvx.sim.api.Verifier;
import java.util.regex.Pattern;
import org.eclipse.collections.api.list.ListIterable;

/** An input and what the transform made of it, with the IR checked after each pass. */
record Realigned(Source input, TargetOverride target, String ir, AlignReport report) {
    static Realigned of(Source input, TargetOverride target, boolean always) {
        for (Function function : IrReader.read(input).definitions()) {
            new AlignVectors(target, always).run(function, new CheckBetweenPasses(function));
            IrChecker.check(function);
        }
        Alignment alignment =
                Aligner.standard().withTarget(target).withAlways(always).align(input);
        return new Realigned(input, target, alignment.ir(), alignment.report());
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

    private record CheckBetweenPasses(Function function) implements AlignVectors.Observer {
        @Override
        public void addresses(AddressInfo info) {}

        @Override
        public void loops(ListIterable<AlignStreams.Plan> plans) {}

        @Override
        public void groups(ListIterable<AlignGroups.Plan> plans) {
            IrChecker.check(function);
        }
    }
}
