package hvx.align.report;

import hvx.align.address.AddressInfo;
import hvx.align.api.AlignReport;
import hvx.align.loop.CountedLoop;
import hvx.align.loop.Revectorizer;
import hvx.align.pass.AlignVectors;
import hvx.core.ir.Function;
import hvx.core.pass.Pass;
import hvx.core.pass.PassContext;
import hvx.core.transform.DeadCode;
import hvx.core.transform.Values;

/** The align-vectors transform, with a remark for each of its decisions. */
public record AlignPass(AlignVectors aligner) implements Pass<Function> {
    @Override
    public void run(Function function, PassContext context) {
        revectorize(function, context);
        if (function.isChanged()) {
            // The lowerings repeat constants and set-up in each copy of an unrolled body, which hides the likeness.
            Values.simplify(function);
            DeadCode.eraseFrom(function);
        }
        Reporter reporter = new Reporter(function, context.target());
        aligner.run(function, reporter);
        AlignReport.Function report = reporter.report();
        for (AlignReport.Loop loop : report.loops()) {
            context.remark(loop.place().ir(), describe("loop " + loop.header(), loop.decision()));
        }
        reporter.versionedLoops()
                .each(loop -> context.remark(
                        loop.place(),
                        "versioned loop " + loop.header() + ": its loads may overtake its stores, after " + loop.tests()
                                + (loop.tests() == 1 ? " overlap test" : " overlap tests")));
        for (AlignReport.Group group : report.groups()) {
            context.remark(
                    group.place().ir(), describe(group.store() ? "store group" : "load group", group.decision()));
        }
    }

    private static void revectorize(Function function, PassContext context) {
        if (function.blocks().noneSatisfy(block -> block.successors().contains(block))) {
            return;
        }
        AddressInfo info = new AddressInfo(function, context.target(), true);
        for (Revectorizer plan : info.analyses()
                .loops()
                .all()
                .toList()
                .flatCollect(
                        loop -> CountedLoop.of(loop, info.analyses())
                                .accepted()
                                .flatMap(counted -> Revectorizer.plan(counted, info))
                                .stream()
                                .toList())) {
            context.remark(
                    plan.work().getLast(),
                    "the loop's lane-wise work is cut anew, into " + plan.copies() + " times " + plan.lanes()
                            + " lanes");
            plan.apply();
        }
    }

    private static String describe(String subject, AlignReport.Decision decision) {
        return (decision.realigned() ? "realigned " : "left ") + subject + ": " + decision.reason();
    }
}
