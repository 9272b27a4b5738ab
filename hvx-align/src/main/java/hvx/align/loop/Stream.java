package hvx.align.loop;

import hvx.align.address.Access;
import hvx.align.address.Footprint;
import hvx.align.address.Span;
import hvx.core.analysis.Congruence;
import hvx.core.analysis.Linear;
import hvx.core.ir.Builder;
import hvx.core.ir.Value;
import hvx.core.loop.FirstIteration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;

/**
 * Loads, or stores, of one base that move by a constant step in each iteration.
 *
 * @param members in the order of the loop's body
 * @param span the bytes of one iteration, counted from the symbolic part of the address
 */
public record Stream(ImmutableList<Access> members, int step, Span span) {
    public static Stream of(ListIterable<Access> members, int step) {
        Span span = members.collect(member -> new Span(0, member.size()).plus(member.offset()))
                .reduce(Span::hull)
                .orElseThrow();
        return new Stream(members.toImmutableList(), step, span);
    }

    /** Parts accesses that have constant steps by base and direction, and wherever a block fits between them. */
    public static MutableList<Stream> among(ListIterable<Access> accesses, CountedLoop loop) {
        Map<Object, MutableList<Access>> byBase = new LinkedHashMap<>();
        accesses.each(access -> byBase.computeIfAbsent(
                        List.of(access.address().symbolic(), access.isStore()), key -> Lists.mutable.empty())
                .add(access));
        return Lists.mutable
                .withAll(byBase.values())
                .flatCollect(Footprint::clusters)
                .collect(members ->
                        of(members, loop.step(members.getFirst().pointer()).orElseThrow()));
    }

    public Access leader() {
        return members.getFirst();
    }

    public boolean isStore() {
        return leader().isStore();
    }

    public int vectorBytes() {
        return leader().vectorBytes();
    }

    /** The bytes that each iteration advances by. */
    public int stride() {
        return Math.abs(step);
    }

    public int length() {
        return (int) span.length();
    }

    /** The address of an iteration's lowest byte. */
    public Linear start() {
        return leader().address().symbolic().plus((int) span.start());
    }

    /** How far above the iteration's lowest byte a member lies. */
    public int offsetOf(Access member) {
        return (int) (member.offset() - span.start());
    }

    public Span bytesOf(Access member) {
        return new Span(0, member.size()).plus(offsetOf(member));
    }

    /** What is known of {@link #start} in every iteration. */
    public Congruence lowBits() {
        return members.injectInto(
                Congruence.UNKNOWN,
                (known, member) -> known.both(member.lowBits().plus(-offsetOf(member))));
    }

    /** Emits {@link #start} for the first iteration. */
    public Value emitStart(Builder ir, FirstIteration first) {
        return ir.offset(first.value(leader().pointer()), -offsetOf(leader()));
    }

    /** Whether the iterations leave no whole block out. */
    boolean isContiguous() {
        return Footprint.clusters(members).size() == 1 && length() + vectorBytes() > stride();
    }

    /** Whether the iterations cover each byte exactly once. */
    boolean tiles() {
        int covered = 0;
        for (Access member : members.toSortedListBy(Access::offset)) {
            covered = offsetOf(member) == covered ? covered + member.size() : -1;
        }
        return covered == stride();
    }
}
