package hvx.align.group;

import hvx.align.address.Access;
import hvx.core.api.Target;
import hvx.core.emit.HvxOps;
import hvx.core.graph.Dominators;
import hvx.core.ir.Block;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Value;
import java.util.function.Supplier;
import org.eclipse.collections.api.multimap.list.MutableListMultimap;
import org.eclipse.collections.impl.factory.Multimaps;

/**
 * Emits at one member of a group after another, and gives the grid's addresses there. What was emitted for an earlier
 * member is used again wherever it dominates.
 */
final class Anchor {
    private enum Part {
        ORIGIN,
        ADDRESS,
        FIRST_BLOCK
    }

    private record Emitted(Block block, Value value) {}

    private final Grid grid;
    private final Target target;
    private final Dominators<Block> dominators;
    private final MutableListMultimap<Object, Emitted> emitted = Multimaps.mutable.list.empty();
    private final boolean isGuarded;
    private Access member;

    Anchor(Group group, Target target, Dominators<Block> dominators) {
        this.grid = group.grid();
        this.isGuarded = group.isGuarded();
        this.target = target;
        this.dominators = dominators;
        this.member = group.members().getFirst();
    }

    void moveTo(Access next) {
        member = next;
    }

    HvxOps hvx() {
        return new HvxOps(Builder.before(member.instruction()), target);
    }

    /** The address of the byte so far from the origin. */
    Value pointer(int relative) {
        return hvx().ir().offset(once(Part.ORIGIN, this::origin), relative);
    }

    private Value origin() {
        Builder ir = hvx().ir();
        // Under an empty mask the input may pass a poison address.
        Value pointer = isGuarded ? ir.freeze(member.pointer()) : member.pointer();
        return ir.offset(pointer, grid.origin() - member.offset());
    }

    /** The origin's misalignment, in its low bits. */
    Value shift() {
        return grid.isAligned()
                ? Constant.i32(0)
                : once(Part.ADDRESS, () -> hvx().ir().address(pointer(0)));
    }

    Value block(int index) {
        Value first = grid.isAligned() ? pointer(0) : once(Part.FIRST_BLOCK, () -> hvx().blockOf(pointer(0)));
        return hvx().ir().offset(first, grid.startOf(index));
    }

    boolean has(Object key) {
        return emitted.get(key).anySatisfy(this::isVisible);
    }

    Value once(Object key, Supplier<Value> emit) {
        return emitted.get(key)
                .detectOptional(this::isVisible)
                .map(Emitted::value)
                .orElseGet(() -> {
                    Value value = emit.get();
                    emitted.put(key, new Emitted(member.instruction().block(), value));
                    return value;
                });
    }

    private boolean isVisible(Emitted earlier) {
        return dominators.dominates(earlier.block(), member.instruction().block());
    }
}
