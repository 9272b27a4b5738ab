package hvx.sim.session;

import hvx.core.packet.Packet;
import hvx.core.packet.PacketPrinter;
import hvx.sim.engine.PacketListener;
import hvx.sim.link.Image;
import hvx.sim.machine.RegisterContents;
import hvx.sim.state.RegisterFile;
import hvx.sim.state.Slot;
import java.util.HashMap;
import java.util.Map;

/** Tells a trace what each packet was and did. */
final class PacketTrace implements PacketListener {
    private final Trace trace;
    private final Image image;
    private final RegisterFile registers;
    private final RegisterChanges changes;
    private final Map<Integer, String> places = new HashMap<>();

    PacketTrace(Trace trace, Image image, RegisterFile registers) {
        this.trace = trace;
        this.image = image;
        this.registers = registers;
        this.changes = new RegisterChanges(registers);
    }

    @Override
    public void before(int address, Packet packet) {
        String text = packet.instructions().isEmpty() ? "(supplied)" : PacketPrinter.line(packet, address);
        trace.heading(places.computeIfAbsent(address, this::place) + "  " + text);
        changes.restart();
    }

    @Override
    public void after(int address, Packet packet) {
        trace.accesses();
        changes.learnLanes(packet);
        for (int slot : changes.slots()) {
            byte[] bytes = RegisterContents.read(registers, slot);
            if (slot >= Slot.Q0) {
                trace.change(Slot.name(slot), Trace.compact(trace.lanes.format("ub", bytes)));
            } else if (slot >= Slot.V0) {
                String lanes = changes.lanesOf(slot).orElse("ub");
                trace.change(Slot.name(slot) + "." + lanes, Trace.compact(trace.lanes.format(lanes, bytes)));
            } else {
                String format = bytes.length == 1 ? "0x%02x" : "0x%1$08x (%1$d)";
                trace.change(Slot.name(slot), format.formatted(registers.word(slot)));
            }
        }
    }

    private String place(int address) {
        String line = image.lines().containsKey(address)
                ? " line " + image.location(address).line()
                : "";
        return "%08x".formatted(address) + image.label(address).map(" "::concat).orElse("") + line;
    }
}
