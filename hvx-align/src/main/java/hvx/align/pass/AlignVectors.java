package hvx.align.pass;

import hvx.align.address.Access;
import hvx.align.address.AddressInfo;
import hvx.align.branch.Straightener;
import hvx.align.cost.BackEnd;
import hvx.align.cost.Work;
import hvx.align.group.AlignGroups;
import hvx.align.loop.CountedLoop;
import hvx.align.stream.AlignStreams;
import hvx.align.stream.StreamPlan;
import hvx.align.version.OverlapVersioning;
import hvx.core.analysis.AccessOrder;
import hvx.core.api.TargetOverride;
import hvx.core.graph.Loop;
import hvx.core.ir.Block;
import hvx.core.ir.Detail;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.transform.DeadCode;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.set.SetIterable;

/**
 * The align-vectors transform of one function: streams first, then groups in all that is left.
 *
 * @param beforeTypes whether our own type legalization follows, and not that of {@code llc}
 */
public record AlignVectors(TargetOverride override, BackEnd backEnd, boolean always, boolean beforeTypes) {
    /** Sees each finding before the IR that it speaks of is changed. */
    public interface Observer {
        default void addresses(AddressInfo info) {}

        /** Branches were taken out of some loops, and perhaps accesses copied. */
        default void straightened(AddressInfo info) {}

        void loops(ListIterable<AlignStreams.Plan> plans);

        /** A loop that keeps its accesses, behind so many tests for overlap. */
        default void versioned(Loop<Block> loop, int tests) {}

        void groups(ListIterable<AlignGroups.Plan> plans);
    }

    public void run(Function function, Observer observer) {

        AddressInfo info = addresses(function);
        observer.addresses(info);
        if (!function.mayUseHvx(override)) {
            observer.groups(new AlignGroups(info, always).refuseAll());
            return;
        }
        if (Straightener.run(function, mattersForStreams(info))) {
            info = addresses(function);
            observer.straightened(info);
        }
        ListIterable<AlignStreams.Plan> loops = new AlignStreams(info, backEnd, always).plan();
        observer.loops(
                loops.toSortedListBy(plan -> CountedLoop.start(plan.loop()).line()));
        SetIterable<Instruction> inputs =
                info.accesses().collect(Access::instruction).toSet();
        SetIterable<Instruction> streamed = loops.select(
                        plan -> plan.rationale().reason().realigns())
                .flatCollect(plan -> plan.streams().map(StreamPlan::members).orElse(Lists.fixedSize.empty()))
                .collect(Access::instruction)
                .toSet();
        if (version(loops, info, observer)) {
            info = addresses(function);
        }
        // The accesses of streams have had their say, unless a group changes them once more.
        alignGroups(
                function,
                info,
                plans -> observer.groups(plans.select(plan -> plan.group().liesWithin(inputs)
                                && (plan.rationale().reason().realigns()
                                        || !plan.group().liesWithin(streamed)))
                        .toSortedListBy(plan -> plan.group().leader().line())));
    }

    /** Our own back end also gains from a loop that stores aligned vectors, which may get tests for overlap. */
    private Predicate<Instruction> mattersForStreams(AddressInfo info) {
        int length = info.target().vectorBytes();
        return each -> AccessOrder.isPlain(each)
                && Work.registers(each.accessedType(), length) > 0
                && AccessOrder.size(each) >= length
                && (each.detail(Detail.Memory.class).alignment() < length
                        || (backEnd == BackEnd.OWN && each.is(Opcode.STORE)));
    }

    /** Gives each loop at most one fast version. Returns whether any got one. */
    private boolean version(ListIterable<AlignStreams.Plan> plans, AddressInfo info, Observer observer) {
        MutableList<Runnable> edits = Lists.mutable.empty();
        for (Loop<Block> loop : info.analyses().loops().all()) {
            AlignStreams.Plan plan = plans.detect(each ->
                    each.loop().equals(loop) && each.rationale().reason().realigns());
            if (plan != null) {
                edits.add(plan.edit());
            } else if (backEnd == BackEnd.OWN) {
                OverlapVersioning.plan(loop, info).ifPresent(versioning -> {
                    observer.versioned(loop, versioning.version().overlaps().count());
                    edits.add(versioning::apply);
                });
            }
        }
        // Later loops first: what they emit may read an earlier loop's results, whose uses are then redirected.
        edits.reverseForEach(Runnable::run);
        return edits.notEmpty();
    }

    /** Carries no stream, to show what carrying is worth. */
    public void runOnGroups(Function function) {
        alignGroups(function, addresses(function), plans -> {});
    }

    private void alignGroups(Function function, AddressInfo info, Consumer<ListIterable<AlignGroups.Plan>> observer) {
        AlignGroups groups = new AlignGroups(info, always);
        ListIterable<AlignGroups.Plan> plans = groups.plan();
        observer.accept(plans);
        groups.apply(plans);
        if (function.isChanged()) {
            DeadCode.eraseFrom(function);
        }
    }

    private AddressInfo addresses(Function function) {
        return new AddressInfo(function, override.applyTo(function.statedTarget()), beforeTypes);
    }
}
