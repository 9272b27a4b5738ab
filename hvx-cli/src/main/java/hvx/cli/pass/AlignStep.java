package hvx.cli.pass;

import hvx.align.api.AlignReport;
import hvx.align.pass.AlignVectors;
import hvx.align.report.Reporter;
import hvx.core.api.Location;
import hvx.core.ir.Function;
import java.util.function.BiConsumer;

/** The align-vectors transform, with a remark for each of its decisions. */
final class AlignStep implements Step {
    @Override
    public void run(Function function, Pipeline settings, BiConsumer<Location, String> remarks) {
        Reporter reporter = new Reporter(function, settings.targetOf(function));
        new AlignVectors(settings.target(), settings.backEnd(), settings.always()).run(function, reporter);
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
