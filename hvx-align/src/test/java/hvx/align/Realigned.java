package hvx.align;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.align.address.AddressInfo;
import hvx.align.api.AlignReport;
import hvx.align.cost.BackEnd;
import hvx.align.group.AlignGroups;
import hvx.align.pass.AlignVectors;
import hvx.align.pipeline.PipelineLoops;
import hvx.align.report.Reporter;
import hvx.align.shield.Shield;
import hvx.align.stream.AlignStreams;
import hvx.core.api.Source;
import hvx.core.api.TargetOverride;
import hvx.core.check.IrChecker;
import hvx.core.ir.Function;
import hvx.core.ir.IrModule;
import hvx.core.print.IrPrinter;
import hvx.core.text.IrReader;
import hvx.sim.api.Candidate;
import hvx.sim.api.Verification;
import hvx.sim.api.Verifier;
import java.util.regex.Pattern;
import org.eclipse.collections.api.list.ListIterable;

/** An input and what the transform made of it, with the IR checked after each pass. */
record Realigned(Source input, TargetOverride target, String ir, AlignReport report) {
    static Realigned of(Source input, TargetOverride target, boolean always) {
        AlignVectors pass = new AlignVectors(target, BackEnd.LLC, always, false);
        IrModule module = IrReader.read(input);
        Shield shield = Shield.lift(module);
        AlignReport report = new AlignReport(module.definitions().collect(function -> {
            Reporter reporter = new Reporter(function, pass.override().applyTo(function.statedTarget()));
            pass.run(function, new CheckBetweenPasses(function, reporter));
            IrChecker.check(function);
            return reporter.report();
        }));

        module.definitions()
                .each(function -> PipelineLoops.run(function, pass.override().applyTo(function.statedTarget())));
        shield.raise(pass.override());
        module.definitions().each(IrChecker::check);
        return new Realigned(input, pass.override(), IrPrinter.print(module), report);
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

    private record CheckBetweenPasses(Function function, Reporter reporter) implements AlignVectors.Observer {
        @Override
        public void addresses(AddressInfo info) {
            reporter.addresses(info);
        }

        @Override
        public void loops(ListIterable<AlignStreams.Plan> plans) {
            reporter.loops(plans);
        }

        @Override
        public void groups(ListIterable<AlignGroups.Plan> plans) {
            IrChecker.check(function);
            reporter.groups(plans);
        }
    }
}
