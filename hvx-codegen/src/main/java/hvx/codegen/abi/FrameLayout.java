package hvx.codegen.abi;

import static java.util.Objects.requireNonNull;

import hvx.codegen.mir.FrameSlot;
import hvx.codegen.mir.Reg;
import java.util.Optional;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.MutableMap;
import org.eclipse.collections.api.map.primitive.MutableObjectIntMap;

/**
 * The place of everything in a frame. From high addresses to low:
 *
 * <pre>
 * incoming arguments
 * FP -&gt;  the caller's FP and LR
 *        callee-saved pairs, then the slots that need at most 8-byte alignment, the smallest first
 *        (padding)
 *        over-aligned slots, the busiest lowest, as a vector access reaches only eight vectors up
 * SP -&gt;  outgoing arguments
 * </pre>
 *
 * With a stack protector, only its canary lies by the callee-saved pairs. The other slots rise from SP, spills first and the
 * largest variables last, so that an overflow meets the canary before it meets a pointer.
 */
public final class FrameLayout {
    private static final int LINK_BYTES = 8;

    public record Place(Reg base, int offset) {}

    private final MutableMap<FrameSlot, Place> places = Maps.mutable.empty();
    private final MutableList<Reg> saved;
    private final int alignment;
    private final int size;

    /** Takes how often each slot is used, and the callee-saved pairs that the function writes. */
    FrameLayout(FrameNeeds frame, MutableObjectIntMap<FrameSlot> uses, MutableList<Reg> saved) {
        this.saved = saved;
        MutableList<FrameSlot> slots = uses.keysView()
                .reject(slot -> slot.equals(frame.incoming()) || slot.equals(frame.aboveOutgoing()))
                .toSortedListBy(FrameSlot::index);
        alignment = Math.max(
                frame.alignment(), slots.collectInt(FrameSlot::alignment).maxIfEmpty(1));
        int below = Long.BYTES * saved.size();
        MutableList<FrameSlot> high =
                slots.select(each -> frame.canary().map(each::equals).orElseGet(() -> each.alignment() <= Long.BYTES));
        for (FrameSlot slot : high.sortThisByInt(FrameSlot::bytes)) {
            below = roundUp(below + slot.bytes(), slot.alignment());
            places.put(slot, new Place(Reg.FP, -below));
        }
        int above = frame.isDynamic() ? roundUp(frame.outgoingBytes(), alignment) : frame.outgoingBytes();
        places.put(frame.aboveOutgoing(), new Place(Reg.SP, above));
        places.put(frame.incoming(), new Place(Reg.FP, LINK_BYTES));
        for (FrameSlot slot : slots.reject(places::containsKey)
                .sortThisByDouble(each -> frame.canary().isPresent() && !each.isSpill()
                        ? each.bytes()
                        : -(double) uses.get(each) / Math.max(1, each.bytes()))) {
            above = roundUp(above, slot.alignment());
            places.put(slot, new Place(frame.isDynamic() ? FrameNeeds.BASE : Reg.SP, above));
            above += slot.bytes();
        }
        size = roundUp(below + above, Long.BYTES);
    }

    Place of(FrameSlot slot) {
        return requireNonNull(places.get(slot));
    }

    /** Empty for a slot that no op names. */
    Optional<Place> find(FrameSlot slot) {
        return Optional.ofNullable(places.get(slot));
    }

    /** The first lies just below the frame pointer. */
    ListIterable<Reg> saved() {
        return saved;
    }

    int alignment() {
        return alignment;
    }

    /** The bytes below the frame pointer, before the stack pointer is aligned. */
    int size() {
        return size;
    }

    private static int roundUp(int bytes, int boundary) {
        return (bytes + boundary - 1) & -boundary;
    }
}
