package hvx.cli.pass;

import hvx.align.api.AlignReport;
import hvx.align.pass.AlignVectors;
import hvx.align.report.Reporter;
import hvx.core.api.Location;
import hvx.core.ir.Function;
import hvx.core.transform.DeadCode;
import hvx.core.transform.Values;
import java.util.function.BiConsumer;

/** The align-vectors transform, with a remark for each of its decisions. */
record AlignStep(boolean onlyMaskedLoops) implements Step {
    @Override
    public void run(Function function, Pipeline settings, BiConsumer<Location, String> remarks) {
        Reporter reporter = new Reporter(function, settings.targetOf(function));
        AlignVectors pass = new AlignVectors(settings.target(), settings.backEnd(), settings.always());
        if (onlyMaskedLoops) {
            pass.runOnMaskedLoops(function, reporter);
        } else {
            if (function.isChanged()) {
                // The lowerings repeat constants and set-up in each copy of an unrolled body, which hides the likeness.
                Values.simplify(function);
                DeadCode.eraseFrom(function);
            }
            pass.run(function, reporter);
        }
        AlignReport.Function report = reporter.report();
        for (AlignReport.Loop loop : report.loops()) {
            remarks.accept(loop.place().ir(), describe("loop " + loop.header(), loop.decision()));
        }
        for (AlignReport.Group group : report.groups()) {
            remarks.accept(
                    group.place().ir(), describe(group.store() ? "store group" : "load group", group.decision()));
        }
    }

    private static String describe(String subject, AlignReport.Decision decision) {
        return (decision.realigned() ? "realigned " : "left ") + subject + ": " + decision.reason();
    }
}
