package hvx.sim.translate;

import hvx.sim.memory.Fault;
import hvx.sim.state.Slot;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;

/**
 * An order in which a packet's instructions can run one at a time, and the registers that must then be staged.
 *
 * <p>In {@code { r0 = r1; r2 = r0 }} the second instruction runs first and nothing is staged. In {@code { r0 = r1;
 * r1 = r0 }} no order works, so r0 waits for the commit.
 *
 * @param order positions in the packet
 * @param early how many instructions come before the probes, because a probe needs their predicates
 */
record InstructionOrder(List<Integer> order, int early, BitSet staged) {
    /** The instructions are in encoding order. */
    static InstructionOrder of(
            List<OperandBinding> instructions, boolean storesBeforeLoads, List<OperandBinding> checked) {
        List<OperandBinding> left = new ArrayList<>(instructions);
        // An access that runs first needs no probe.
        left.sort(Comparator.comparing(each -> each.probes.isEmpty()));
        List<OperandBinding> order = new ArrayList<>();
        for (OperandBinding each : instructions) {
            if (checked.stream().anyMatch(user -> decides(each, user))) {
                left.remove(each);
                order.add(each);
            }
        }
        int early = order.size();
        while (!left.isEmpty()) {
            OperandBinding next = choose(left, instructions, storesBeforeLoads);
            left.remove(next);
            order.add(next);
        }
        return new InstructionOrder(order.stream().map(instructions::indexOf).toList(), early, toStage(order, early));
    }

    /** Whether one instruction writes the {@code .new} predicate that guards another. */
    private static boolean decides(OperandBinding producer, OperandBinding user) {
        int slot = user.condition.slot();
        return producer != user && user.newReads.get(slot) && producer.writes.get(slot);
    }

    private static OperandBinding choose(
            List<OperandBinding> left, List<OperandBinding> encoded, boolean storesBeforeLoads) {
        OperandBinding fallback = null;
        for (OperandBinding candidate : left) {
            boolean isReady = true;
            boolean clobbers = false;
            for (OperandBinding other : left) {
                if (other != candidate) {
                    boolean isEarlier = encoded.indexOf(other) < encoded.indexOf(candidate);
                    isReady &= !mustPrecede(other, candidate, isEarlier, storesBeforeLoads);
                    clobbers |= candidate.writes.intersects(other.oldReads);
                }
            }
            if (isReady && !clobbers) {
                return candidate;
            }
            fallback = isReady && fallback == null ? candidate : fallback;
        }
        if (fallback == null) {
            throw new Fault(Fault.Kind.ILLEGAL_PACKET, "illegal packet: its instructions wait for each other");
        }
        return fallback;
    }

    private static boolean mustPrecede(
            OperandBinding first, OperandBinding second, boolean isEncodedEarlier, boolean keepsOrder) {
        if (first.feeds(second)) {
            return true;
        } else if (first.branches && second.branches) {
            // Of two taken branches the earlier wins, so it runs last.
            return !isEncodedEarlier;
        } else if (first.stores && second.stores) {
            return isEncodedEarlier;
        } else if (first.loads && second.stores) {
            return !keepsOrder || isEncodedEarlier;
        }
        return first.stores && second.loads && keepsOrder && isEncodedEarlier;
    }

    private static BitSet toStage(List<OperandBinding> order, int early) {
        BitSet staged = new BitSet();
        BitSet stillRead = new BitSet();
        for (int position = order.size() - 1; position >= 0; position--) {
            OperandBinding each = order.get(position);
            // A meaning may not write the vector that it reads, whereas a scalar step reads all before it writes.
            for (int slot = each.writes.nextSetBit(0); slot >= 0; slot = each.writes.nextSetBit(slot + 1)) {
                if (position < early || stillRead.get(slot) || (Slot.isVector(slot) && each.oldReads.get(slot))) {
                    staged.set(slot);
                }
            }
            stillRead.or(each.oldReads);
        }
        return staged;
    }
}
