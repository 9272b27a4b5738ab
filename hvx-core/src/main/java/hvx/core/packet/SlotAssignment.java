package hvx.core.packet;

import hvx.core.api.Cpu;
import hvx.core.isa.Form;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Gives each instruction of a packet an issue slot. Branches keep their order, and so do stores. */
public final class SlotAssignment {
    public static final int COUNT = 4;

    private static final int SLOT_0 = 0b0001;
    private static final int SLOT_1 = 0b0010;
    private static final int NONE = -1;

    private final List<PacketInstruction> instructions;
    private final int[] allowed;
    private final int[] slots;

    private SlotAssignment(List<PacketInstruction> instructions, Cpu cpu) {
        this.instructions = instructions;
        this.allowed = new int[instructions.size()];
        this.slots = new int[instructions.size()];
        int half = SLOT_1;
        for (int i = 0; i < allowed.length; i++) {
            slots[i] = NONE;
            allowed[i] = form(i).slots(cpu);
            if (form(i).unit().isDuplexHalf()) {
                allowed[i] = half;
                half >>= 1;
            }
        }
    }

    /**
     * The instructions in the order of their words, if the slots can hold them.
     *
     * @param keepMemoryOrder whether a store stays before a later load, as {@code :mem_noshuf} asks
     */
    public static Optional<List<PacketInstruction>> arrange(
            List<PacketInstruction> instructions, Cpu cpu, boolean keepMemoryOrder) {
        SlotAssignment slots = new SlotAssignment(instructions, cpu);
        slots.protectSlot1();
        slots.placeAccesses(keepMemoryOrder && instructions.size() > 1);
        return slots.fill(COUNT - 1, instructions.size()) ? Optional.of(slots.highestFirst()) : Optional.empty();
    }

    /** The slot of each instruction of a legal packet: in the order of the words, each takes the highest that it can. */
    public static int[] of(Packet packet, Cpu cpu) {
        SlotAssignment slots = new SlotAssignment(packet.instructions(), cpu);
        slots.placeAccesses(packet.storesBeforeLoads());
        int free = (1 << COUNT) - 1;
        for (int i = 0; i < slots.slots.length; i++) {
            int choices = (slots.allowed[i] & free) != 0 ? slots.allowed[i] & free : free;
            slots.slots[i] = Integer.numberOfTrailingZeros(Integer.highestOneBit(choices));
            free &= ~(1 << slots.slots[i]);
        }
        return slots.slots;
    }

    /** Fills the slots from the highest down, each with the instruction that is hardest to place lower. */
    private boolean fill(int slot, int left) {
        if (left == 0 || left > slot + 1) {
            return left == 0;
        }
        for (int tried = 0, next = keenest(slot, tried); next != NONE; next = keenest(slot, tried)) {
            tried |= 1 << next;
            slots[next] = slot;
            if (fill(slot - 1, left - 1)) {
                return true;
            }
            slots[next] = NONE;
        }
        return fill(slot - 1, left);
    }

    private int keenest(int slot, int tried) {
        int best = NONE;
        for (int i = 0; i < allowed.length; i++) {
            if ((tried & (1 << i)) == 0 && mayTake(i, slot) && (best == NONE || need(i) > need(best))) {
                best = i;
            }
        }
        return best;
    }

    private int need(int index) {
        return COUNT * Integer.lowestOneBit(allowed[index]) - Integer.bitCount(allowed[index]);
    }

    private boolean mayTake(int index, int slot) {
        for (int earlier = 0; earlier < index && isOrdered(index); earlier++) {
            if (slots[earlier] == NONE && isOrdered(earlier)) {
                return false;
            }
        }
        return slots[index] == NONE && (allowed[index] & (1 << slot)) != 0;
    }

    private boolean isOrdered(int index) {
        return form(index).isBranch() || form(index).unit() == Unit.JR;
    }

    private List<PacketInstruction> highestFirst() {
        List<PacketInstruction> ordered = new ArrayList<>();
        for (int slot = COUNT - 1; slot >= 0; slot--) {
            for (int i = 0; i < slots.length; i++) {
                if (slots[i] == slot) {
                    ordered.add(instructions.get(i));
                }
            }
        }
        return ordered;
    }

    /** A lone access takes slot 0, as does a store beside a load. Of two that keep their order, the first takes slot 1. */
    private void placeAccesses(boolean keepOrder) {
        List<Integer> accesses = new ArrayList<>();
        List<Integer> stores = new ArrayList<>();
        boolean isSlot0Taken = false;
        for (int i = 0; i < allowed.length; i++) {
            Unit unit = form(i).unit();
            if (unit.slots() <= (SLOT_0 | SLOT_1) && !unit.isDuplexHalf()) {
                accesses.add(i);
                isSlot0Taken |= allowed[i] == SLOT_0;
                if (form(i).isStore()) {
                    stores.add(i);
                }
                // It is a load and a store at once, with no slot 1 for the load.
                allowed[i] = keepOrder && unit == Unit.MEMOP ? 0 : allowed[i];
            }
        }
        List<Integer> ordered = keepOrder || accesses.size() == 1 ? accesses : stores;
        if (ordered.size() == 2 && (allowed[ordered.get(0)] & SLOT_1) != 0) {
            allowed[ordered.get(0)] = SLOT_1;
        } else if (ordered.size() == 2 && keepOrder && mustLead(form(ordered.get(0)))) {
            allowed[ordered.get(0)] = 0;
        } else if (ordered.size() == 1 && !isSlot0Taken && allowed[ordered.get(0)] != SLOT_1) {
            allowed[ordered.get(0)] &= SLOT_0;
        }
    }

    /** Whether {@code :mem_noshuf} binds it. A store that has only slot 0 is exempt, as are prefetches and jumps. */
    private static boolean mustLead(Form form) {
        return (form.unit().slots() & SLOT_1) != 0 || form.unit() == Unit.RETURN || form.is(HexagonOp.load);
    }

    /** Some instructions in slot 0 limit what slot 1 may hold. */
    private void protectSlot1() {
        for (int i = 0; i < allowed.length; i++) {
            for (int other = 0; other < allowed.length; other++) {
                if (other != i && barsFromSlot1(form(i), form(other))) {
                    allowed[other] &= ~SLOT_1;
                }
            }
        }
    }

    private static boolean barsFromSlot1(Form form, Form other) {
        return switch (form.unit()) {
            case VLOADU, VSTOREU -> true;
            case CACHE -> other.unit() != Unit.ALU32;
            case ST_NEW, MEMOP, J_NEW, RETURN, VLOAD, VLOAD_TMP, ZLOAD -> other.isStore();
            case LD0 -> other.isStore() && form.memory().isEmpty();
            default -> false;
        };
    }

    private Form form(int index) {
        return instructions.get(index).form();
    }
}
