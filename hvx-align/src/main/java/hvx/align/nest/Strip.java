package hvx.align.nest;

import hvx.align.address.Span;
import hvx.core.analysis.Linear;
import hvx.core.ir.Block;
import hvx.core.ir.Type;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;

/**
 * The loads, or the stores, that one wide access stands for. Each is a <i>field</i> of the bytes that an iteration
 * steps over, as red, green and blue are of a pixel.
 *
 * @param members in the order of the nest
 * @param stride the bytes that each iteration moves on by
 * @param isConditional whether each lane has its own condition, without which its bytes may not be touched
 */
public record Strip(ListIterable<Reference> members, int stride, boolean isConditional) {
    private record Kind(Linear base, Type type, int misfit, boolean isStore, Block block) {}

    /** Takes references that have strides. Stores join only a strip of their own block, and so do loads. */
    public static ListIterable<Strip> among(
            ListIterable<Reference> references, ToIntFunction<Reference> stride, Predicate<Reference> isConditional) {
        Map<Kind, MutableList<Reference>> kinds = new LinkedHashMap<>();
        for (Reference each : references) {
            Kind kind = new Kind(
                    each.address().symbolic(),
                    each.type(),
                    Math.floorMod(each.address().constant(), each.size()),
                    each.isStore(),
                    each.access().block());
            kinds.computeIfAbsent(kind, absent -> Lists.mutable.empty()).add(each);
        }
        MutableList<Strip> strips = Lists.mutable.empty();
        for (MutableList<Reference> left : kinds.values()) {
            int step = stride.applyAsInt(left.getFirst());
            while (left.notEmpty()) {
                long start = left.collectLong(each -> each.span().start()).min();
                MutableList<Reference> members = left.select(each -> each.span().start() < start + Math.abs(step));
                strips.add(new Strip(members, step, members.anySatisfy(isConditional::test)));
                left.removeAll(members);
            }
        }
        return strips;
    }

    /** Where the wide access stands: at the first load, or the last store. */
    public Reference leader() {
        return isStore() ? members.getLast() : members.getFirst();
    }

    public boolean isStore() {
        return members.getFirst().isStore();
    }

    /** How many elements an iteration steps over. */
    public int fields() {
        return Math.abs(stride) / leader().size();
    }

    public int field(Reference member) {
        return (int) (member.span().start() - start()) / member.size();
    }

    public boolean hasGaps() {
        return members.collectInt(this::field).distinct().size() < fields();
    }

    /** From the lowest member to the highest, counted from field zero. */
    public Span held() {
        return hull().plus(-start());
    }

    /** The element of the wide access that holds a lane's field. */
    public int element(int lane, int field, int lanes) {
        return (stride > 0 ? lane : lanes - 1 - lane) * fields() + field;
    }

    /** The lane that an element of the wide access belongs to. */
    public int lane(int element, int lanes) {
        return stride > 0 ? element / fields() : lanes - 1 - element / fields();
    }

    /** How far the wide access starts from the leader's pointer in lane zero. */
    public int offset(int lanes) {
        return leader().offset() - field(leader()) * leader().size() + Math.min(0, stride * (lanes - 1));
    }

    /** Any gap at the edge lies toward the later iterations, whose members then vouch for its block. */
    private long start() {
        return stride > 0 ? hull().start() : hull().end() + stride;
    }

    private Span hull() {
        return members.collect(Reference::span).reduce(Span::hull).orElseThrow();
    }
}
