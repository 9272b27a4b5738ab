package hvx.align.pipeline;

import static java.util.Objects.requireNonNull;

import hvx.align.address.AddressInfo;
import hvx.align.dataflow.PeeledLoop;
import hvx.align.loop.CountedLoop;
import hvx.core.analysis.Effect;
import hvx.core.api.Target;
import hvx.core.emit.LoopHints;
import hvx.core.ir.Block;
import hvx.core.ir.Builder;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Value;
import hvx.core.loop.FirstIteration;
import hvx.core.loop.LoopFacts;
import hvx.core.transform.DeadCode;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.map.MutableMap;

/**
 * Software pipelining in IR, of the loops that have {@link LoopFacts}. It is for {@code llc}, whose own pipeliner
 * cannot use those facts and removes no copies by unrolling. The facts promise enough trips, so the loop is replaced
 * with no guard.
 */
public final class PipelineLoops {
    private PipelineLoops() {}

    public static boolean hasWork(Function function) {
        return function.blocks()
                .anySatisfy(
                        block -> block.terminator().attachment(LoopFacts.KIND).isPresent());
    }

    /** Takes the facts off, since they would not stay true through LLVM's passes. */
    public static void run(Function function, Target target) {
        if (hasWork(function)) {
            AddressInfo info = new AddressInfo(function, target);
            CountedLoop.planAll(info, loop -> plan(loop, info)).reverseForEach(Plan::apply);
            function.instructions()
                    .each(each -> each.setAttachments(each.attachments()
                            .reject(attachment -> attachment.kind().equals(LoopFacts.KIND))));
            DeadCode.eraseFrom(function);
        }
    }

    private static Optional<Plan> plan(CountedLoop loop, AddressInfo info) {
        LoopFacts facts = LoopFacts.of(loop.body().terminator());
        ListIterable<Block> entries =
                info.analyses().flow().predecessors(loop.body()).toList().without(loop.body());
        if (facts.leastTrips() < 2
                || entries.size() > 1
                || entries.getOnly().successors().size() > 1
                || info.analyses().flow().predecessors(loop.exit()).size() > 1
                || loop.exit().phis().notEmpty()) {
            return Optional.empty();
        }
        int mostStages = facts.leastTrips() + 1 - Math.min(2, facts.multiple());
        KernelSchedule schedule = KernelScheduler.schedule(
                KernelGraph.of(loop, info), mostStages, info.target().vectorBytes());
        return Optional.of(new Plan(loop, facts, entries.getOnly(), schedule));
    }

    private static boolean isCleared(Instruction access) {
        return access.attachment(LoopFacts.KIND).isPresent();
    }

    /** Lets the first loads of the pipeline overtake a store ahead of the loop, which {@code llc} could not. */
    private static void sink(Instruction store) {
        Instruction stop = requireNonNull(store.next());
        while (stop.next() != null
                && (!Effect.of(stop).touchesMemory()
                        || (Effect.of(stop) == Effect.READ && LoopFacts.clearance(store, stop) >= 0))) {
            stop = stop.next();
        }
        store.block().insert(store, stop);
    }

    private record Plan(CountedLoop loop, LoopFacts facts, Block entry, KernelSchedule schedule) {
        void apply() {
            Block body = loop.body();
            Block kernel = new Block(body.function(), "hvx.pipelined");
            body.function().insertBefore(body, kernel);
            ListIterable<Instruction> edges = entry.instructions().select(PipelineLoops::isCleared);
            Builder prologue = Builder.before(entry.terminator());
            FirstIteration first = new FirstIteration(body, body::equals, prologue);
            int before = schedule.schedule().stepsBefore();
            int left = facts.leastTrips() - before;
            int unroll = Math.min(
                    Math.min(schedule.wantedUnroll(schedule.isFenced()), facts.multiple()),
                    Integer.highestOneBit(left));
            PeeledLoop code = new PeeledLoop(
                    prologue,
                    Builder.atEndOf(kernel, body.terminator()),
                    Builder.before(requireNonNull(loop.exit().first())),
                    first,
                    loop.tripCount().emit(prologue, first::value),
                    before,
                    unroll,
                    left % unroll);
            MutableMap<Value, Value> results = PipelineExpander.emit(loop, schedule, code);
            // The kernel is pipelined already, and llc's pipeliner would only add copies.
            LoopHints.forbidPipelining(Lists.fixedSize.of(code.closeKernel()));
            loop.liveOut().each(value -> value.replaceUsesWith(requireNonNull(results.get(value))));
            edges.reverseForEach(PipelineLoops::sink);
            entry.terminator().replaceBlock(body, kernel);
            body.function().erase(body);
        }
    }
}
