package hvx.sim.session;

import hvx.core.isa.Packet;
import hvx.core.isa.PacketPrinter;
import hvx.sim.api.Lanes;
import hvx.sim.engine.PacketListener;
import hvx.sim.engine.Registers;
import hvx.sim.engine.Slots;
import hvx.sim.link.Image;
import java.util.HashMap;
import java.util.Map;

/** Tells a trace what each packet was and did. */
final class PacketTrace implements PacketListener {
    private final Trace trace;
    private final Image image;
    private final Registers registers;
    private final Snapshot snapshot;
    private final Map<Integer, String> places = new HashMap<>();

    PacketTrace(Trace trace, Image image, Registers registers) {
        this.trace = trace;
        this.image = image;
        this.registers = registers;
        this.snapshot = new Snapshot(registers);
    }

    @Override
    public void before(int address, Packet packet) {
        String text = packet.instructions().isEmpty() ? "(supplied)" : PacketPrinter.line(packet, address);
        trace.heading(places.computeIfAbsent(address, this::place) + "  " + text);
        snapshot.retake();
    }

    @Override
    public void after(int address, Packet packet) {
        trace.accesses();
        snapshot.learnLanes(packet);
        for (int slot : snapshot.changes()) {
            byte[] bytes = RegisterName.read(registers, slot);
            if (slot >= Slots.Q0) {
                trace.change(Slots.name(slot), Trace.lanes(Lanes.UB, bytes));
            } else if (slot >= Slots.V0) {
                Lanes lanes = snapshot.lanesOf(slot).orElse(Lanes.UB);
                trace.change(Slots.name(slot) + "." + lanes, Trace.lanes(lanes, bytes));
            } else {
                String format = bytes.length == 1 ? "0x%02x" : "0x%1$08x (%1$d)";
                trace.change(Slots.name(slot), format.formatted(registers.word(slot)));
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
