package hvx.core.packet;

import hvx.core.isa.Form;
import hvx.core.isa.MemoryAccess.Direction;
import java.util.ArrayList;
import java.util.List;

/**
 * Instructions that issue together, in the order of their words: highest slot first, a duplex's halves last.
 *
 * @param words its length, extenders included
 */
public record Packet(List<PacketInstruction> instructions, int words, boolean endsLoop0, boolean endsLoop1) {
    public static final int MAX_WORDS = 4;

    public Packet {
        instructions = List.copyOf(instructions);
    }

    /** A packet that is as long as its instructions and their extenders make it. */
    public static Packet of(List<PacketInstruction> instructions, boolean endsLoop0, boolean endsLoop1) {
        int halfWords = 0;
        for (PacketInstruction instruction : instructions) {
            halfWords += (instruction.form().unit().isDuplexHalf() ? 1 : 2) + (instruction.isExtended() ? 2 : 0);
        }
        return new Packet(instructions, (halfWords + 1) / 2, endsLoop0, endsLoop1);
    }

    public int bytes() {
        return Integer.BYTES * words;
    }

    /** The instructions, with each compound replaced by its two parts. */
    public List<PacketInstruction> expanded() {
        List<PacketInstruction> plain = new ArrayList<>();
        for (PacketInstruction instruction : instructions) {
            plain.addAll(instruction.expanded());
        }
        return plain;
    }

    /** Whether a scalar store in slot 1 comes before a load in slot 0, which then sees it: {@code :mem_noshuf}. */
    public boolean storesBeforeLoads() {
        boolean stored = false;
        for (PacketInstruction instruction : instructions) {
            Form form = instruction.form();
            if (form.memory().isPresent()) {
                Direction direction = form.memory().get().direction();
                if (stored && direction == Direction.LOAD) {
                    return true;
                }
                stored |= direction == Direction.STORE && !form.unit().isVector();
            }
        }
        return false;
    }
}
