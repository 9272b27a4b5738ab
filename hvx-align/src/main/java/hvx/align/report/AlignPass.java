package hvx.align.report;

import hvx.align.api.AlignReport;
import hvx.align.cost.BackEnd;
import hvx.align.pass.AlignVectors;
import hvx.core.api.TargetOverride;
import hvx.core.ir.Function;
import hvx.core.pass.Pass;
import hvx.core.pass.PassContext;
import hvx.core.transform.DeadCode;
import hvx.core.transform.Values;

/** The align-vectors transform, with a remark for each of its decisions. */
public record AlignPass(TargetOverride override, BackEnd backEnd, boolean always, boolean onlyMaskedLoops)
        implements Pass<Function> {
    @Override
    public void run(Function function, PassContext context) {
        Reporter reporter = new Reporter(function, context.target());
        AlignVectors pass = new AlignVectors(override, backEnd, always);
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
            context.remark(loop.place().ir(), describe("loop " + loop.header(), loop.decision()));
        }
        for (AlignReport.Group group : report.groups()) {
            context.remark(
                    group.place().ir(), describe(group.store() ? "store group" : "load group", group.decision()));
        }
    }

    private static String describe(String subject, AlignReport.Decision decision) {
        return (decision.realigned() ? "realigned " : "left ") + subject + ": " + decision.reason();
    }
}
