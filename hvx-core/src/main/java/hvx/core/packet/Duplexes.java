package hvx.core.packet;

import hvx.core.isa.Form;
import hvx.core.isa.HexagonOp;
import java.util.List;

/** Which two halves make a duplex. */
public final class Duplexes {
    private Duplexes() {}

    /**
     * Whether these instructions, both of duplex forms, can be in slot 1 and slot 0 of one word. Halves of one group come
     * in the order of their opcodes, but for stores, which keep their own.
     */
    public static boolean canPair(PacketInstruction high, PacketInstruction low) {
        Form first = high.form();
        Form second = low.form();
        return Words.DUPLEX_GROUPS.contains(List.of(first.unit(), second.unit()))
                && (first.unit() != second.unit() || first.isStore() || first.opcode() <= second.opcode())
                && !first.is(HexagonOp.jump)
                && !first.is(HexagonOp.allocframe)
                && !low.isExtended();
    }
}
