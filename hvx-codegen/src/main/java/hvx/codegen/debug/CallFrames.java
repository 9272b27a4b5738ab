package hvx.codegen.debug;

import hvx.codegen.abi.FrameNeeds;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.OpAccess;
import hvx.codegen.mir.Reg;
import hvx.core.isa.HexagonOp;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.map.ImmutableMap;

/** How far the frame is made at each packet, and the {@code .cfi_} directives that tell an unwinder. */
final class CallFrames {
    /** How far the canonical frame address, which is the caller's stack pointer, lies above the frame pointer. */
    static final int LINK_BYTES = 8;

    /**
     * @param saved the offset from the canonical frame address of each pair that is saved there
     * @param moves how many ops of the prologue have set the stack pointer or the base
     */
    private record State(boolean isOpen, ImmutableMap<Reg, Integer> saved, int moves) {
        static final State NONE = new State(false, Maps.immutable.empty(), 0);
    }

    private final PacketFlow flow;
    private final FrameNeeds frame;
    private final List<State> states;
    private final int allMoves;

    CallFrames(PacketFlow flow, FrameNeeds frame) {
        this.flow = flow;
        this.frame = frame;
        this.states = flow.solve(State.NONE, this::after, (first, other) -> first);
        this.allMoves = states.stream().mapToInt(State::moves).max().orElse(0);
    }

    /** Whether the slots can be reached from the stack pointer and the base. */
    boolean isSettled(int packet) {
        return states.get(packet).isOpen && states.get(packet).moves == allMoves;
    }

    /** The rules that differ from those of the packet before it in memory. */
    List<String> directivesBefore(int packet) {
        State now = states.get(packet);
        State earlier = packet == 0 ? State.NONE : states.get(packet - 1);
        List<String> lines = new ArrayList<>();
        if (now.isOpen && !earlier.isOpen) {
            lines.addAll(List.of(".cfi_def_cfa r30, " + LINK_BYTES, ".cfi_offset r31, -4", ".cfi_offset r30, -8"));
        } else if (packet == 0 || now.isOpen != earlier.isOpen) {
            lines.add(".cfi_def_cfa r29, 0");
            lines.addAll(packet == 0 ? List.of() : List.of(".cfi_restore r31", ".cfi_restore r30"));
        }
        for (Reg pair : now.saved
                .keysView()
                .toSet()
                .symmetricDifference(earlier.saved.keysView().toSet())
                .toSortedListBy(Reg::unit)) {
            Integer offset = now.saved.get(pair);
            for (int part = 0; part < pair.units(); part++) {
                lines.add(
                        offset == null
                                ? ".cfi_restore " + pair.part(part)
                                : ".cfi_offset " + pair.part(part) + ", " + (offset + Integer.BYTES * part));
            }
        }
        return lines;
    }

    private State after(State before, int packet) {
        State state = before;
        for (Op op : flow.ops(packet)) {
            if (op.form().is(HexagonOp.deallocframe) && op.origin() == null) {
                return State.NONE;
            } else if (op.form().is(HexagonOp.allocframe) && op.origin() == null) {
                state = new State(true, state.saved, state.moves + 1);
            } else if (op.access() instanceof OpAccess.Private access && frame.isSaveArea(access.slot())) {
                state = op.form().isStore() ? saving(state, op.uses().get(1), access) : state;
                state = writes(op, FrameNeeds.BASE) ? new State(state.isOpen, state.saved, 0) : state;
            } else if (op.origin() == null && movesFrame(op)) {
                state = new State(state.isOpen, state.saved, state.moves + 1);
            }
        }
        return state;
    }

    /** Half a pair is saved alone if the other is reserved, in the place that it would have had. */
    private static State saving(State state, Reg pair, OpAccess.Private access) {
        return new State(
                state.isOpen,
                state.saved.newWithKeyValue(
                        pair, -LINK_BYTES - Long.BYTES - access.offset() + Integer.BYTES * (pair.number() % 2)),
                state.moves);
    }

    /** The prologue's ops come from no instruction. */
    private boolean movesFrame(Op op) {
        return !op.form().isBranch() && (writes(op, Reg.SP) || (frame.isDynamic() && writes(op, FrameNeeds.BASE)));
    }

    private static boolean writes(Op op, Reg reg) {
        return op.defs().stream().anyMatch(reg::overlaps);
    }
}
