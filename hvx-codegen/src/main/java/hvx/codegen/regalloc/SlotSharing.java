package hvx.codegen.regalloc;

import hvx.codegen.mir.Arg;
import hvx.codegen.mir.FrameSlot;
import hvx.codegen.mir.MachineBlock;
import hvx.codegen.mir.MachineFunction;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.OpAccess;
import hvx.codegen.mir.OpEffect;
import hvx.core.graph.ControlFlow;
import hvx.core.isa.MemoryAccess;
import hvx.core.isa.Operand;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import org.eclipse.collections.api.factory.Lists;

/**
 * Lets spill slots of one size share their place when they are in use at different times. A slot is in use from its
 * first op to its last in reverse post-order, and through any cycle that those lie in unless it keeps to one block.
 */
final class SlotSharing {
    private static final class Lifetime {
        final FrameSlot slot;
        final MachineBlock firstBlock;
        final BitSet stored = new BitSet();
        FrameSlot place;
        int start;
        int end;
        boolean outlivesBlock;

        Lifetime(FrameSlot slot, MachineBlock firstBlock, int start) {
            this.slot = slot;
            this.place = slot;
            this.firstBlock = firstBlock;
            this.start = start;
        }
    }

    private final MachineFunction function;
    private final int firstSlot;
    private final Map<FrameSlot, Lifetime> lifetimes = new LinkedHashMap<>();
    private final BitSet inCycle = new BitSet();

    private SlotSharing(MachineFunction function, int firstSlot) {
        this.function = function;
        this.firstSlot = firstSlot;
    }

    /** For the slots from this index on, which only spill code names. */
    static void run(MachineFunction function, ControlFlow<MachineBlock> flow, int firstSlot) {
        SlotSharing pass = new SlotSharing(function, firstSlot);
        pass.survey(flow);
        pass.share();
        function.blocks().each(block -> block.ops().replaceAll(pass::moved));
    }

    private void survey(ControlFlow<MachineBlock> flow) {
        int[] startOf = new int[function.blockIdLimit()];
        int position = 1;
        for (MachineBlock block : flow.reversePostOrder()) {
            startOf[block.id()] = position;
            for (Op op : block.ops()) {
                note(op, block, position++);
            }
            for (MachineBlock successor : block.successors().select(each -> startOf[each.id()] > 0)) {
                inCycle.set(startOf[successor.id()], position);
            }
        }
    }

    private void note(Op op, MachineBlock block, int position) {
        if (op.access() instanceof OpAccess.Private access && access.slot().index() >= firstSlot) {
            Lifetime lifetime = lifetimes.computeIfAbsent(access.slot(), slot -> new Lifetime(slot, block, position));
            int end = access.offset()
                    + op.form().memory().orElseThrow().bytes(function.target().vectorBytes());
            if (OpEffect.of(op) == OpEffect.STORE) {
                lifetime.stored.set(access.offset(), end);
            }
            lifetime.end = position;
            lifetime.outlivesBlock |=
                    !block.equals(lifetime.firstBlock) || lifetime.stored.nextClearBit(access.offset()) < end;
        }
    }

    private void share() {
        for (Lifetime lifetime : lifetimes.values()) {
            if (lifetime.outlivesBlock) {
                lifetime.start = inCycle.previousClearBit(lifetime.start);
                lifetime.end = inCycle.nextClearBit(lifetime.end);
            }
        }
        Map<Integer, Queue<Lifetime>> tenantsBySize = new HashMap<>();
        for (Lifetime lifetime : Lists.mutable.withAll(lifetimes.values()).sortThisByInt(each -> each.start)) {
            Queue<Lifetime> tenants = tenantsBySize.computeIfAbsent(
                    lifetime.slot.bytes(), bytes -> new PriorityQueue<>(Comparator.comparingInt(each -> each.end)));
            if (!tenants.isEmpty() && tenants.element().end < lifetime.start) {
                lifetime.place = tenants.remove().place;
            }
            tenants.add(lifetime);
        }
    }

    private Op moved(Op op) {
        if (!(op.access() instanceof OpAccess.Private access)) {
            return op;
        }
        Lifetime lifetime = lifetimes.get(access.slot());
        Operand offset =
                op.form().memory().map(MemoryAccess::address).orElseThrow().offset();
        return lifetime == null || offset == null
                ? op
                : op.with(offset, new Arg.Slot(lifetime.place, access.offset()))
                        .accessing(new OpAccess.Private(lifetime.place, access.offset()));
    }
}
