package hvx.align.version;

import hvx.align.address.Access;
import hvx.align.address.AddressInfo;
import hvx.align.address.Span;
import hvx.align.cost.Decision;
import hvx.align.cost.Reason;
import hvx.align.dataflow.DataflowNode;
import hvx.align.dataflow.NodeOperation;
import hvx.align.dataflow.Schedule;
import hvx.align.loop.CountedLoop;
import hvx.align.loop.Stream;
import hvx.align.loop.StreamFinder;
import hvx.core.ir.Builder;
import hvx.core.ir.Instruction;
import hvx.core.ir.Value;
import hvx.core.loop.FirstIteration;
import java.util.OptionalInt;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.MutableMap;
import org.eclipse.collections.api.set.SetIterable;
import org.eclipse.collections.api.tuple.Pair;
import org.eclipse.collections.impl.tuple.Tuples;

/**
 * The tests that let the fast version of a loop change the order of its accesses, and a pipeliner move accesses ahead
 * of earlier stores.
 *
 * <p>Of two streams, one reaches every shared byte first if it is far enough ahead. The distances at which neither does
 * form one range for each order: the input's, the new one, and those with an access moved ahead. Outside them all,
 * results are the same. Working in place is outside them, since a store waits for the loads that feed it.
 */
public final class Overlaps implements Precondition {
    private static final int MOST_TESTS_OF_MOVED_STREAMS = 12;

    /**
     * A stream of the input, and the nodes that stand for it in the new loop.
     *
     * @param step that of the new loop, which may have been re-rolled
     * @param bytes what each node may touch, counted from the stream's start
     */
    public record Party(Stream stream, int step, ListIterable<Pair<DataflowNode, Span>> bytes) {
        /** Whether it touches other bytes in an iteration than the input does. */
        boolean isMoved() {
            return bytes.noneSatisfy(each -> each.getOne().operation() instanceof NodeOperation.Copy);
        }
    }

    private record Touch(Span bytes, long moment) {}

    /** The touches of one iteration, which repeat a step further on after each period. */
    private record Walk(ListIterable<Touch> touches, int step, long period) {}

    private final CountedLoop loop;
    private final AddressInfo info;
    private final Schedule schedule;
    private final int clearance;
    private final MutableList<OverlapTest> tests = Lists.mutable.empty();
    private final MutableList<Party> cleared = Lists.mutable.empty();

    private Overlaps(CountedLoop loop, AddressInfo info, Schedule schedule, int clearance) {
        this.loop = loop;
        this.info = info;
        this.schedule = schedule;
        this.clearance = clearance;
    }

    /** Takes the streams that are moved, and adds the accesses that the schedule copies. */
    static Decision<Overlaps> find(
            CountedLoop loop, AddressInfo info, Schedule schedule, ListIterable<Party> moved, int clearance) {
        Overlaps overlaps = new Overlaps(loop, info, schedule, clearance);
        MutableList<Party> copied = overlaps.copied();
        MutableList<Party> parties = moved.toList().withAll(copied);
        for (int index = 0; index < moved.size(); index++) {
            for (Party other : parties.drop(index + 1)) {
                if (!overlaps.separate(moved.get(index), other)) {
                    return Decision.refuse(
                            Reason.DEPENDENCE, other.stream().leader().instruction());
                } else if (overlaps.tests.size() > MOST_TESTS_OF_MOVED_STREAMS) {
                    return Decision.refuse(
                            Reason.TOO_MANY_TESTS, other.stream().leader().instruction());
                }
            }
        }
        // Beside moved streams, the odd store is not worth tests that could send the whole loop the slow way.
        MutableList<Party> stores = copied.select(party -> party.stream().isStore() && moved.isEmpty());
        MutableList<Party> loads = copied.reject(party -> party.stream().isStore())
                .select(load -> stores.allSatisfy(store -> overlaps.separate(store, load)));
        overlaps.cleared.withAll(moved).withAll(stores).withAll(loads);
        return Decision.accept(overlaps);
    }

    public int count() {
        return tests.size();
    }

    /** Whether any test is of a store of vectors. */
    boolean freesVectors() {
        return tests.anySatisfy(test -> test.one().members().anySatisfy(Access::isVector));
    }

    /** Only moved stores are tested against each other. */
    boolean clearsStores() {
        return cleared.anySatisfy(Party::isMoved);
    }

    SetIterable<DataflowNode> cleared() {
        return cleared.flatCollect(Party::bytes).collect(Pair::getOne).toSet();
    }

    @Override
    public Value emit(Builder ir, FirstIteration first, Value trips) {
        return OverlapTest.allPass(tests, ir, first, trips);
    }

    /** The accesses that stay as they are, and move by a constant step. */
    private MutableList<Party> copied() {
        MutableMap<Access, DataflowNode> nodes = Maps.mutable.empty();
        MutableList<Access> accesses = Lists.mutable.empty();
        for (DataflowNode node : schedule.sequence()) {
            if (node.operation() instanceof NodeOperation.Copy copy) {
                info.access(copy.original()).filter(loop::canTest).ifPresent(access -> {
                    nodes.put(access, node);
                    accesses.add(access);
                });
            }
        }
        return Stream.among(accesses, loop)
                .collect(stream -> new Party(
                        stream,
                        stream.step(),
                        stream.members().collect(member -> Tuples.pair(nodes.get(member), stream.bytesOf(member)))));
    }

    /** Adds a test if one is needed. Returns false if it is known to fail. */
    private boolean separate(Party one, Party other) {
        if (one.bytes().isEmpty()
                || other.bytes().isEmpty()
                || other.stream()
                        .members()
                        .noneSatisfy(member ->
                                StreamFinder.mayConflict(one.stream().members(), member.instruction(), loop, info))) {
            return true;
        }
        Span unsafe = mixed(before(one), before(other)).hull(mixed(after(one, false), after(other, false)));
        if (one.stream().isStore()) {
            unsafe = unsafe.hull(mixed(after(one, false), after(other, true)));
        }
        if (other.stream().isStore()) {
            unsafe = unsafe.hull(mixed(after(one, true), after(other, false)));
        }
        int gain = other.stream().step() - one.stream().step();
        if (gain != 0 && one.isMoved()) {
            // The two may be shifted by different amounts, and the edges lie some iterations outside the input's.
            long lag = 4L + other.stream().length() / Math.max(1, other.stream().stride());
            long margin = (other.isMoved() ? lag : 1) * Math.abs(gain)
                    + one.stream().stride()
                    + other.stream().stride();
            unsafe = unsafe.plus(-margin).hull(unsafe.plus(margin));
        }
        OptionalInt distance =
                other.stream().start().minus(one.stream().start()).asConstant();
        if (distance.isPresent() && gain == 0) {
            return !unsafe.overlaps(new Span(0, 1).plus(distance.getAsInt()));
        }
        return tests.add(new OverlapTest(one.stream(), other.stream(), unsafe));
    }

    private Walk before(Party party) {
        Stream stream = party.stream();
        ListIterable<Instruction> order = loop.instructions();
        return new Walk(
                stream.members()
                        .collect(member -> new Touch(stream.bytesOf(member), order.indexOf(member.instruction()))),
                stream.step(),
                order.size());
    }

    private Walk after(Party party, boolean isHoisted) {
        int period = schedule.sequence().size();

        return new Walk(
                party.bytes()
                        .collect(each -> new Touch(
                                each.getTwo(),
                                isHoisted ? -1 - (long) clearance * period : schedule.moment(each.getOne(), 0))),
                party.step(),
                period);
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
}
