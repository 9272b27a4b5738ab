package hvx.align.pass;

import hvx.align.address.AddressInfo;
import hvx.align.cost.Rationale;
import hvx.align.cost.Reason;
import hvx.align.group.AlignGroups;
import hvx.align.loop.CountedLoop;
import hvx.align.loop.Revectorizer;
import hvx.align.stream.AlignStreams;
import hvx.core.graph.Loop;
import hvx.core.ir.Block;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.pass.Pass;
import hvx.core.pass.PassContext;
import hvx.core.transform.DeadCode;
import hvx.core.transform.Values;
import org.eclipse.collections.api.list.ListIterable;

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
        aligner.run(function, new Remarks(context));
    }

    private static void revectorize(Function function, PassContext context) {
        if (function.blocks().noneSatisfy(block -> block.successors().contains(block))) {
            return;
        }
        AddressInfo info = new AddressInfo(function, context.target(), true);
        for (Revectorizer plan : CountedLoop.planAll(info, loop -> Revectorizer.plan(loop, info))) {
            context.remark(
                    plan.work().getLast(),
                    "the loop's lane-wise work is cut anew, into " + plan.copies() + " times " + plan.lanes()
                            + " lanes");
            plan.apply();
        }
    }

    private record Remarks(PassContext context) implements AlignVectors.Observer {
        @Override
        public void loops(ListIterable<AlignStreams.Plan> plans) {
            plans.each(plan -> remark(CountedLoop.start(plan.loop()), "loop " + plan.loop(), plan.rationale()));
        }

        @Override
        public void versioned(Loop<Block> loop, int tests) {
            context.remark(
                    CountedLoop.start(loop),
                    "versioned loop " + loop + ": its loads may overtake its stores, after " + tests
                            + (tests == 1 ? " overlap test" : " overlap tests"));
        }

        @Override
        public void groups(ListIterable<AlignGroups.Plan> plans) {
            plans.each(plan -> remark(
                    plan.group().leader(), plan.group().isStore() ? "store group" : "load group", plan.rationale()));
        }

        private void remark(Instruction place, String subject, Rationale why) {
            context.remark(place, Reason.verb(why.reason().code()) + " " + subject + ": " + why.text());
        }
    }
}
