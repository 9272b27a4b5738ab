package hvx.core.isa;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Gives each instruction of a packet an issue slot. Branches keep their order, and so do stores. */
public final class Slots {
    private static final int COUNT = 4;
    private static final int SLOT_0 = 0b0001;
    private static final int SLOT_1 = 0b0010;
    private static final int SLOT_2 = 0b0100;
    private static final int SLOT_3 = 0b1000;

    private final List<Instruction> instructions;
    private final int[] allowed;
    private final Instruction[] bySlot = new Instruction[COUNT];

    private Slots(List<Instruction> instructions, boolean keepMemoryOrder) {
        this.instructions = instructions;
        this.allowed = new int[instructions.size()];
        for (int i = 0; i < allowed.length; i++) {
            allowed[i] = unit(i).slots();
        }
        placeHalves();
        placeBranches();
        placeAccesses(keepMemoryOrder);
        protectSlot1();
    }

    /**
     * The instructions in the order of their words, if the slots can hold them.
     *
     * @param keepMemoryOrder whether a store stays before a later load, as {@code :mem_noshuf} asks
     */
    public static Optional<List<Instruction>> arrange(List<Instruction> instructions, boolean keepMemoryOrder) {
        Slots slots = new Slots(instructions, keepMemoryOrder);
        if (!slots.assign(0)) {
            return Optional.empty();
        }
        List<Instruction> ordered = new ArrayList<>(Arrays.asList(slots.bySlot));
        ordered.removeIf(Objects::isNull);
        return Optional.of(ordered);
    }

    private boolean assign(int next) {
        if (next == allowed.length) {
            return true;
        }
        for (int place = 0; place < COUNT; place++) {
            if ((allowed[next] & SLOT_3 >> place) != 0 && bySlot[place] == null) {
                bySlot[place] = instructions.get(next);
                if (assign(next + 1)) {
                    return true;
                }
                Arrays.fill(bySlot, place, place + 1, null);
            }
        }
        return false;
    }

    private void placeHalves() {
        int slot = SLOT_1;
        for (int i = 0; i < allowed.length; i++) {
            if (unit(i).isDuplexHalf()) {
                allowed[i] = slot;
                slot >>= 1;
            }
        }
    }

    private void placeBranches() {
        List<Integer> branches = new ArrayList<>();
        for (int i = 0; i < allowed.length; i++) {
            if (instructions.get(i).form().isBranch()) {
                branches.add(i);
            }
        }
        if (branches.size() == 2) {
            allowed[branches.get(0)] &= SLOT_3;
            allowed[branches.get(1)] &= SLOT_2;
        }
    }

    /** A lone store takes slot 0, as does a lone load; of two stores, the earlier takes slot 1. */
    private void placeAccesses(boolean keepOrder) {
        List<Integer> accesses = new ArrayList<>();
        List<Integer> stores = new ArrayList<>();
        for (int i = 0; i < allowed.length; i++) {
            if ((unit(i).slots() & (SLOT_2 | SLOT_3)) == 0 && unit(i) != Unit.HALF_A) {
                accesses.add(i);
            }
            if (instructions.get(i).form().isStore()) {
                stores.add(i);
            }
        }
        List<Integer> ordered = keepOrder || accesses.size() == 1 ? accesses : stores;
        if (ordered.size() == 2) {
            prefer(ordered.get(0), SLOT_1, ordered.get(1));
        } else if (ordered.size() == 1 && !unit(ordered.get(0)).isDuplexHalf() && allowed[ordered.get(0)] != SLOT_1) {
            allowed[ordered.get(0)] &= SLOT_0;
        }
    }

    private void prefer(int first, int slot, int second) {
        if ((allowed[first] & slot) != 0) {
            allowed[first] = slot;
            allowed[second] &= ~slot;
        }
    }

    /** Some instructions in slot 0 limit what slot 1 may hold. */
    private void protectSlot1() {
        for (int i = 0; i < allowed.length; i++) {
            for (int other = 0; other < allowed.length; other++) {
                if (other != i
                        && barsFromSlot1(
                                instructions.get(i).form(),
                                instructions.get(other).form())) {
                    allowed[other] &= ~SLOT_1;
                }
            }
        }
    }

    private static boolean barsFromSlot1(Form form, Form other) {
        return switch (form.unit()) {
            case VLOADU, VSTOREU -> true;
            case CACHE -> other.unit() != Unit.ALU32;
            case ST_NEW, MEMOP, J_NEW, RETURN -> other.isStore();
            default -> false;
        };
    }

    private Unit unit(int index) {
        return instructions.get(index).form().unit();
    }
}
