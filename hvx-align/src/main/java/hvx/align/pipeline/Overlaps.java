package hvx.align.pipeline;

import hvx.align.address.Access;
import hvx.align.address.AddressInfo;
import hvx.align.address.Span;
import hvx.align.cost.Decision;
import hvx.align.cost.Reason;
import hvx.align.loop.Body;
import hvx.align.loop.CountedLoop;
import hvx.align.loop.Stream;
import hvx.align.loop.StreamFinder;
import java.util.Optional;
import java.util.OptionalInt;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;

/**
 * Decides which pairs of streams need an {@link OverlapTest}.
 *
 * <p>Of two streams with equal steps, one reaches every shared byte first if it is far enough ahead. The distances at
 * which neither does form one span, for the input's order and for the schedule's. Outside both, results are the same.
 * Working in place is outside both, since a block is stored only after the loads that feed it.
 */
final class Overlaps {
    private static final int MOST_TESTS = 12;

    /** Bytes that an iteration touches, counted from the start of the input's stream, and when. */
    private record Touch(Span bytes, long moment) {}

    /** The touches of one iteration, which repeat a step further on after each period. */
    private record Walk(ListIterable<Touch> touches, int step, long period) {}

    private record Party(Stream stream, Walk input, Walk output) {}

    private final CountedLoop loop;
    private final AddressInfo info;
    private final Schedule schedule;

    private Overlaps(CountedLoop loop, AddressInfo info, Schedule schedule) {
        this.loop = loop;
        this.info = info;
        this.schedule = schedule;
    }

    /** The body is the input's, whose streams stand in the order of the schedule's tracks. */
    static Decision<ImmutableList<OverlapTest>> find(CountedLoop loop, Body body, Schedule schedule, AddressInfo info) {
        return new Overlaps(loop, info, schedule).find(body);
    }

    private Decision<ImmutableList<OverlapTest>> find(Body body) {
        MutableList<Party> parties = body.streams()
                .collectWithIndex((stream, index) ->
                        realigned(stream, schedule.graph().tracks().get(index)))
                .toList();
        schedule.sequence().each(node -> addIfAccess(node, parties));
        MutableList<OverlapTest> tests = Lists.mutable.empty();
        for (int index = 0; index < body.streams().size(); index++) {
            Party one = parties.get(index);
            for (Party other : parties.drop(index + 1).select(party -> mayConflict(one, party))) {
                if (!addTest(one, other, tests)) {
                    return Decision.refuse(
                            Reason.DEPENDENCE, other.stream().leader().instruction());
                } else if (tests.size() > MOST_TESTS) {
                    return Decision.refuse(
                            Reason.TOO_MANY_TESTS, other.stream().leader().instruction());
                }
            }
        }
        return Decision.accept(tests.toImmutable());
    }

    private boolean mayConflict(Party one, Party other) {
        return other.stream()
                .members()
                .anySatisfy(
                        member -> StreamFinder.mayConflict(one.stream().members(), member.instruction(), loop, info));
    }

    /** Returns false if the test is known to fail. */
    private static boolean addTest(Party one, Party other, MutableList<OverlapTest> tests) {
        if (one.stream().step() != other.stream().step()) {
            return tests.add(new OverlapTest.Disjoint(one.stream(), other.stream()));
        } else if (one.output().touches().isEmpty() || other.output().touches().isEmpty()) {
            return true;
        }
        Span unsafe = mixed(one.input(), other.input()).hull(mixed(one.output(), other.output()));
        OptionalInt distance =
                other.stream().start().minus(one.stream().start()).asConstant();
        if (distance.isPresent()) {
            return !unsafe.overlaps(new Span(0, 1).plus(distance.getAsInt()));
        }
        return tests.add(new OverlapTest.Distance(one.stream(), other.stream(), unsafe));
    }

    /** The distances of the second walk from the first at which each reaches some shared byte before the other. */
    private static Span mixed(Walk one, Walk other) {
        long below = Long.MAX_VALUE;
        long above = Long.MIN_VALUE;
        for (Touch first : one.touches()) {
            for (Touch second : other.touches()) {
                long lastBefore = Math.floorDiv(second.moment() - first.moment(), one.period()) * one.step();
                long firstAfter = lastBefore + one.step();
                below = Math.min(
                        below,
                        first.bytes().start()
                                + Math.max(lastBefore, firstAfter)
                                - second.bytes().end());
                above = Math.max(
                        above,
                        first.bytes().end()
                                + Math.min(lastBefore, firstAfter)
                                - second.bytes().start());
            }
        }
        return new Span(below + 1, above);
    }

    private Party realigned(Stream stream, Track track) {
        long moved = track.stream().span().start() - stream.span().start();
        MutableList<Touch> touches = Lists.mutable.empty();
        for (Node node : schedule.sequence()) {
            if (node.operation() instanceof Operation.BlockAccess access
                    && access.track().equals(track)) {
                touches.add(new Touch(track.inOnePhase(access.block()).plus(moved), schedule.moment(node, 0)));
            }
        }
        return party(
                stream,
                new Walk(touches, track.stream().step(), schedule.sequence().size()));
    }

    private void addIfAccess(Node node, MutableList<Party> parties) {
        if (node.operation() instanceof Operation.Copy copy) {
            info.access(copy.original())
                    .flatMap(access -> unchanged(access, node))
                    .ifPresent(parties::add);
        }
    }

    /** An access that is in no stream, yet moves by a constant step. */
    private Optional<Party> unchanged(Access access, Node node) {
        ListIterable<Touch> touches =
                Lists.fixedSize.of(new Touch(new Span(0, access.size()), schedule.moment(node, 0)));
        int period = schedule.sequence().size();
        return loop.step(access.pointer()).stream()
                .mapToObj(step -> party(Stream.of(Lists.fixedSize.of(access), step), new Walk(touches, step, period)))
                .findFirst();
    }

    private Party party(Stream stream, Walk output) {
        ListIterable<Touch> touches = stream.members().collect(member -> touch(stream, member));
        return new Party(
                stream, new Walk(touches, stream.step(), loop.instructions().size()), output);
    }

    private Touch touch(Stream stream, Access member) {
        return new Touch(
                new Span(0, member.size()).plus(stream.offsetOf(member)),
                loop.instructions().indexOf(member.instruction()));
    }
}
