package hvx.align.loop;

import hvx.align.address.Access;
import hvx.align.address.Footprint;
import hvx.align.address.Span;
import hvx.core.analysis.Congruence;
import hvx.core.analysis.Linear;
import hvx.core.ir.Builder;
import hvx.core.ir.Value;
import hvx.core.loop.FirstIteration;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;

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
