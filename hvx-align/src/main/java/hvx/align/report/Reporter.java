package hvx.align.report;

import static java.util.Objects.requireNonNull;

import hvx.align.address.Access;
import hvx.align.address.AddressInfo;
import hvx.align.api.AlignReport;
import hvx.align.api.AlignReport.Shift;
import hvx.align.cost.Rationale;
import hvx.align.group.AlignGroups;
import hvx.align.group.Group;
import hvx.align.loop.Stream;
import hvx.align.pass.AlignVectors;
import hvx.align.stream.AlignStreams;
import hvx.align.stream.StreamPlan;
import hvx.align.stream.Track;
import hvx.core.api.Location;
import hvx.core.api.Target;
import hvx.core.graph.Loop;
import hvx.core.ir.Block;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import java.util.List;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.MutableMap;
import org.eclipse.collections.api.set.MutableSet;

/** Turns what the transform finds in one function into the records of a report, in the terms of the input. */
public final class Reporter implements AlignVectors.Observer {
    /** A loop that keeps its accesses, behind tests for overlap. */
    record VersionedLoop(Location place, String header, int tests) {}

    private final Function function;
    private final Target target;
    private final Places places;
    private final Addresses addresses = new Addresses();
    private final MutableMap<Instruction, Access> inputAccesses = Maps.mutable.empty();
    private final MutableSet<Instruction> streamed = Sets.mutable.empty();
    private final MutableList<VersionedLoop> versioned = Lists.mutable.empty();
    private List<AlignReport.Access> accesses = List.of();
    private List<AlignReport.Loop> loops = List.of();
    private List<AlignReport.Group> groups = List.of();

    public Reporter(Function function, Target target) {
        this.function = function;
        this.target = target;
        this.places = new Places(function);
    }

    public AlignReport.Function report() {
        return new AlignReport.Function(function.name(), target, accesses, loops, groups);
    }

    @Override
    public void addresses(AddressInfo info) {
        info.accesses().each(access -> inputAccesses.put(access.instruction(), access));
        accesses = frozen(info.accesses().collect(this::describe));
    }

    @Override
    public void loops(ListIterable<AlignStreams.Plan> plans) {
        plans.select(plan -> plan.rationale().reason().realigns())
                .flatCollect(plan -> plan.streams().orElseThrow().members())
                .collect(Access::instruction, streamed);
        loops = frozen(plans.collect(this::describe)
                .toSortedListBy(loop -> loop.place().ir().line()));
    }

    @Override
    public void versioned(Loop<Block> loop, int tests) {
        versioned.add(new VersionedLoop(
                places.of(loop.header().instructions().getFirst()).ir(), loop.toString(), tests));
    }

    ListIterable<VersionedLoop> versionedLoops() {
        return versioned;
    }

    /** Leaves out the accesses of streams, and their copies, unless a group changes them once more. */
    @Override
    public void groups(ListIterable<AlignGroups.Plan> plans) {
        groups = frozen(plans.select(plan -> plan.group().members().allSatisfy(this::isFromInput))
                .select(plan -> plan.rationale().reason().realigns()
                        || !plan.group().members().allSatisfy(this::isStreamed))
                .collect(this::describe)
                .toSortedListBy(group -> group.place().ir().line()));
    }

    private boolean isStreamed(Access access) {
        return streamed.contains(access.instruction());
    }

    private boolean isFromInput(Access access) {
        return inputAccesses.containsKey(access.instruction());
    }

    private AlignReport.Access describe(Access access) {
        return new AlignReport.Access(
                places.of(access.instruction()),
                access.kind().toString(),
                access.type().toString(),
                access.isVector(),
                addresses.of(access.address()),
                access.alignmentHeld(),
                access.alignmentNeeded());
    }

    private AlignReport.Loop describe(AlignStreams.Plan plan) {
        return new AlignReport.Loop(
                places.of(plan.loop().header().instructions().getFirst()),
                plan.loop().toString(),
                describe(plan.rationale()),
                plan.streams().map(this::describe).orElse(null),
                frozen(plan.leftOut().collect(this::describe)));
    }

    private AlignReport.Plan describe(StreamPlan plan) {
        return new AlignReport.Plan(
                frozen(plan.layouts().collect(layout -> describe(layout, plan))),
                plan.copies(),
                plan.leastTrips(),
                plan.overlapTests());
    }

    private AlignReport.Stream describe(Track layout, StreamPlan plan) {
        Stream stream = layout.stream();
        return new AlignReport.Stream(
                stream.isStore(),
                addresses.of(stream.start()),
                stream.step(),
                frozen(stream.members().collect(stream::offsetOf)),
                layout.misalignment().isEmpty() ? Shift.RUN_TIME : layout.needsNoShift() ? Shift.NONE : Shift.CONSTANT,
                stream.equals(plan.phase().anchor()));
    }

    private AlignReport.Group describe(AlignGroups.Plan plan) {
        Group group = plan.group();
        Access leader =
                requireNonNull(inputAccesses.get(group.members().getFirst().instruction()));
        int lowest = group.members().collectInt(Access::offset).min();
        return new AlignReport.Group(
                places.of(leader.instruction()),
                group.isStore(),
                addresses.of(leader.address()
                        .plus(lowest - group.members().getFirst().offset())),
                frozen(group.members().collect(member -> member.offset() - lowest)),
                !group.grid().isAligned() ? Shift.RUN_TIME : group.needsNoShift() ? Shift.NONE : Shift.CONSTANT,
                describe(plan.rationale()));
    }

    private AlignReport.Decision describe(Rationale rationale) {
        String detail = rationale.detail().isEmpty() ? "" : ": " + rationale.detail();
        return new AlignReport.Decision(
                rationale.reason().realigns(),
                rationale.reason().code(),
                rationale.reason().text() + detail,
                places.of(rationale.cause()));
    }

    private static <T> List<T> frozen(ListIterable<T> items) {
        return List.copyOf(items.toList());
    }
}
