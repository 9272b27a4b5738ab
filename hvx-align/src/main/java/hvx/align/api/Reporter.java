package hvx.align.api;

import static java.util.Objects.requireNonNull;

import hvx.align.address.Access;
import hvx.align.address.AddressInfo;
import hvx.align.api.AlignReport.Shift;
import hvx.align.cost.Rationale;
import hvx.align.group.AlignGroups;
import hvx.align.group.Group;
import hvx.align.loop.CountedLoop;
import hvx.align.loop.Stream;
import hvx.align.pass.AlignVectors;
import hvx.align.stream.AlignStreams;
import hvx.align.stream.StreamPlan;
import hvx.align.stream.Track;
import hvx.align.vectorize.LoopDecision;
import hvx.core.api.Target;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import java.util.List;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.MutableMap;

/** Turns what the transform finds in one function into the records of a report, in the terms of the input. */
final class Reporter implements AlignVectors.Observer {

    private final Function function;
    private final Target target;
    private final Places places;
    private final AddressSpeller addresses = new AddressSpeller();
    private final MutableMap<Instruction, Access> inputAccesses = Maps.mutable.empty();

    private List<AlignReport.Access> accesses = List.of();
    private final MutableList<AlignReport.Loop> loops = Lists.mutable.empty();
    private List<AlignReport.Group> groups = List.of();

    Reporter(Function function, Target target) {
        this.function = function;
        this.target = target;
        this.places = new Places(function);
    }

    AlignReport.Function report() {
        return new AlignReport.Function(function.name(), target, accesses, frozen(loops), groups);
    }

    void scalarLoop(LoopDecision decision) {
        loops.add(new AlignReport.Loop(
                places.of(decision.place()),
                decision.loop(),
                new AlignReport.Decision(false, decision.code(), decision.reason(), places.of(decision.cause())),
                null,
                List.of()));
    }

    @Override
    public void addresses(AddressInfo info) {
        straightened(info);
        accesses = frozen(info.accesses().collect(this::describe));
    }

    @Override
    public void straightened(AddressInfo info) {
        info.accesses().each(access -> inputAccesses.put(access.instruction(), access));
    }

    @Override
    public void loops(ListIterable<AlignStreams.Plan> plans) {
        loops.addAllIterable(plans.collect(this::describe));
    }

    @Override
    public void groups(ListIterable<AlignGroups.Plan> plans) {
        groups = frozen(plans.collect(this::describe));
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
                places.of(CountedLoop.start(plan.loop())),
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

        return new AlignReport.Decision(
                rationale.reason().realigns(),
                rationale.reason().code(),
                rationale.text(),
                places.of(rationale.cause()));
    }

    private static <T> List<T> frozen(ListIterable<T> items) {
        return List.copyOf(items.toList());
    }
}
