package hvx.sim.session;

import hvx.core.packet.Packet;
import hvx.core.packet.PacketInstruction;
import hvx.sim.machine.RegisterContents;
import hvx.sim.state.RegisterFile;
import hvx.sim.state.Slot;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Which registers have changed since some moment, and how best to show them. */
final class RegisterChanges {
    private static final Pattern TYPED_RESULT =
            Pattern.compile("\\bv(\\d+)(?::(\\d+))?\\.(u?[bhw]|[hbs]f|qf16|qf32) *[-+|&^]?=");

    private final RegisterFile registers;
    private final Map<Integer, byte[]> values = new HashMap<>();
    private final Map<Integer, String> lanes = new HashMap<>();

    RegisterChanges(RegisterFile registers) {
        this.registers = registers;
        restart();
    }

    /** Takes the present values, and keeps what is known of lane types. */
    void restart() {
        RegisterName.ALL.forEach(slot -> values.put(slot, RegisterContents.read(registers, slot)));
    }

    /** Those that have changed. */
    List<Integer> slots() {
        return RegisterName.ALL.stream()
                .filter(slot -> !Arrays.equals(values.get(slot), RegisterContents.read(registers, slot)))
                .toList();
    }

    /** Learns the lane types that a packet's text gives its results, as in {@code v2.h = ...}. */
    void learnLanes(Packet packet) {
        for (PacketInstruction instruction : packet.instructions()) {
            Matcher result = TYPED_RESULT.matcher(instruction.toString());
            if (result.find()) {
                String type = result.group(3);
                lanes.put(Slot.V0 + Integer.parseInt(result.group(1)), type);
                lanes.put(Slot.V0 + Integer.parseInt(result.group(result.group(2) == null ? 1 : 2)), type);
            }
        }
    }

    /** The suffix of the type that a vector was last written as. */
    Optional<String> lanesOf(int slot) {
        return Optional.ofNullable(lanes.get(slot));
    }
}
