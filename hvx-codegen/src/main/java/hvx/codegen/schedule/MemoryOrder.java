package hvx.codegen.schedule;

import hvx.codegen.mir.MachineFunction;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.OpAccess;
import hvx.codegen.mir.OpEffect;
import hvx.core.analysis.Analyses;
import hvx.core.analysis.Linear;
import hvx.core.graph.Loop;
import hvx.core.ir.Block;
import hvx.core.ir.Instruction;
import hvx.core.ir.Value;
import hvx.core.isa.MemoryAccess;
import hvx.core.loop.LoopFacts;
import hvx.core.timing.Latency;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalInt;
import org.eclipse.collections.api.list.ListIterable;
import org.jspecify.annotations.Nullable;

/** Which accesses must keep their order, within an iteration and across them. */
public final class MemoryOrder {
    /** The second access, {@code distance} iterations on, issues at least {@code latency} packets after the first. */
    public record Order(int latency, int distance) {}

    /** No schedule overlaps iterations that are further apart. */
    private static final int FARTHEST = 16;

    /** An address, less its constant, and what each iteration of its loop adds. */
    private record Place(
            @Nullable Linear base, int constant, @Nullable Loop<Block> loop, OptionalInt step) {}

    private final @Nullable Analyses analyses;
    private final int vectorBytes;
    private final Map<Instruction, Place> places = new HashMap<>();

    MemoryOrder(MachineFunction function) {
        this.analyses = function.analyses();
        this.vectorBytes = function.target().vectorBytes();
    }

    /** For two ops that touch memory, with no back edge between them. */
    @Nullable
    public Order within(Op first, OpEffect firstEffect, Op second, OpEffect secondEffect) {
        if (firstEffect == OpEffect.LOAD && secondEffect == OpEffect.LOAD) {
            return null;
        } else if (firstEffect == OpEffect.ANY_MEMORY || secondEffect == OpEffect.ANY_MEMORY) {
            return new Order(firstEffect == OpEffect.LOAD ? 0 : 1, 0);
        }
        return between(first, second, 0);
    }

    /** For two ops of a one-block loop: the nearest later iteration of the second that depends on the first. */
    @Nullable
    public Order across(Op first, OpEffect firstEffect, Op second, OpEffect secondEffect) {
        if (firstEffect == OpEffect.LOAD && secondEffect == OpEffect.LOAD) {
            return null;
        } else if (firstEffect == OpEffect.ANY_MEMORY || secondEffect == OpEffect.ANY_MEMORY) {
            return new Order(firstEffect == OpEffect.LOAD ? 0 : 1, 1);
        }
        int last = gap(first, second, 1).isPresent() ? FARTHEST : Math.max(1, clearance(first, second) + 1);
        for (int distance = 1; distance <= last; distance++) {
            Order order = between(first, second, distance);
            if (order != null) {
                return order;
            }
        }
        return null;
    }

    /** Whether a vector load, some iterations after a store, needs none of its bytes but would wait for its block. */
    public boolean stallsNeedlessly(Op store, Op load, int distance) {
        OptionalInt gap = gap(store, load, distance);
        return gap.isPresent()
                && (isUnaligned(store) || isUnaligned(load))
                && store.form().unit().isVector()
                && load.form().unit().isVector()
                && !overlap(store, load, gap.getAsInt())
                && Math.abs((long) gap.getAsInt()) < 2L * vectorBytes;
    }

    private @Nullable Order between(Op first, Op second, int distance) {
        OptionalInt gap = gap(first, second, distance);
        if (gap.isPresent() ? !overlap(first, second, gap.getAsInt()) : areApart(first, second, distance)) {
            return null;
        } else if (isLoad(first)) {
            return new Order(0, distance);
        } else if (gap.isPresent() && isLoad(second) && first.form().unit().isVector()) {
            boolean loadsVector = second.form().unit().isVector();
            return new Order(
                    loadsVector ? Latency.VECTOR_STORE_TO_LOAD : Latency.VECTOR_STORE_TO_SCALAR_LOAD, distance);
        }
        return new Order(1, distance);
    }

    /** Whether they do with the second address so far past the first. Two aligned vector accesses round alike. */
    private boolean overlap(Op first, Op second, int gap) {
        boolean exact = isAligned(first) == isAligned(second) || first.access() instanceof OpAccess.Private;
        int rounding = exact ? 0 : vectorBytes - 1;
        return gap > -bytes(second) - (isAligned(first) ? rounding : 0)
                && gap < bytes(first) + (isAligned(second) ? rounding : 0);
    }

    /** How far the second address lies past the first, if that is a constant. */
    private OptionalInt gap(Op first, Op second, int distance) {
        if (first.access() instanceof OpAccess.Private one && second.access() instanceof OpAccess.Private other) {
            return one.slot().equals(other.slot())
                    ? OptionalInt.of(other.offset() - one.offset())
                    : OptionalInt.empty();
        }
        if (!(first.access() instanceof OpAccess.Program one) || !(second.access() instanceof OpAccess.Program other)) {
            return OptionalInt.empty();
        }
        Place from = place(one.instruction());
        Place to = place(other.instruction());
        if (from.base() == null || !from.base().equals(to.base())) {
            return OptionalInt.empty();
        }
        int gap = to.constant() + other.offset() - from.constant() - one.offset();
        if (distance == 0 && !one.isCopy() && !other.isCopy()) {
            return OptionalInt.of(gap);
        }
        boolean inStep = one.isCopy() == other.isCopy()
                && from.loop() != null
                && from.loop().equals(to.loop());
        return inStep && from.step().isPresent()
                ? OptionalInt.of(gap + from.step().getAsInt() * (distance + other.iteration() - one.iteration()))
                : OptionalInt.empty();
    }

    private boolean areApart(Op first, Op second, int distance) {
        if (!(first.access() instanceof OpAccess.Program one) || !(second.access() instanceof OpAccess.Program other)) {
            return true;
        } else if (analyses == null) {
            return false;
        } else if (Math.max(0, distance + other.iteration() - one.iteration()) <= clearance(first, second)) {
            return true;
        } else if (distance == 0 && !one.isCopy() && !other.isCopy()) {
            return analyses.aliasing().areApart(one.instruction(), other.instruction());
        }
        Loop<Block> loop = place(one.instruction()).loop();
        return (loop != null && loop.equals(place(other.instruction()).loop()))
                ? analyses.aliasing().areApartThroughout(loop, one.instruction(), other.instruction())
                : analyses.aliasing().areAlwaysApart(one.instruction(), other.instruction());
    }

    /** From how many iterations back the test ahead of their loop lets an access overtake the store; -1 for none. */
    private static int clearance(Op store, Op later) {
        return store.access() instanceof OpAccess.Program one
                        && later.access() instanceof OpAccess.Program other
                        && !isLoad(store)
                ? LoopFacts.clearance(one.instruction(), other.instruction())
                : -1;
    }

    private Place place(Instruction access) {
        return places.computeIfAbsent(access, this::locate);
    }

    private Place locate(Instruction access) {
        ListIterable<Value> pointers = hvx.core.analysis.Effect.pointers(access);
        if (analyses == null || pointers.size() != 1) {
            return new Place(null, 0, null, OptionalInt.empty());
        }
        Linear address = analyses.evolution().of(pointers.getOnly());
        Loop<Block> loop = analyses.loops().around(access.block());
        OptionalInt step =
                loop == null ? OptionalInt.empty() : analyses.evolution().constantStep(pointers.getOnly(), loop);
        return new Place(address.symbolic(), address.constant(), loop, step);
    }

    private int bytes(Op op) {
        return op.form().memory().orElseThrow().bytes(vectorBytes);
    }

    private static boolean isLoad(Op op) {
        return op.form().memory().orElseThrow().direction() == MemoryAccess.Direction.LOAD;
    }

    private static boolean isAligned(Op op) {
        return op.form().memory().orElseThrow().element() == MemoryAccess.Element.VECTOR;
    }

    private static boolean isUnaligned(Op op) {
        return op.form().memory().orElseThrow().element() == MemoryAccess.Element.UNALIGNED_VECTOR;
    }
}
