package hvx.sim.engine;

import hvx.core.isa.Packet;
import java.util.List;

/** Packets that always run one after another: only the last may branch. It is the unit that the engine dispatches. */
final class Block {
    /** A packet and its steps. A routine of the host's is a packet without instructions. */
    record Translation(int address, Packet packet, List<Step> steps) {
        int end() {
            return address + packet.bytes();
        }
    }

    final int address;
    final int end;
    final int length;
    final List<Translation> packets;
    private final Step[] steps;
    /** For each step, the address of its packet. */
    private final int[] owners;

    Block(List<Translation> packets) {
        this.packets = packets;
        address = packets.get(0).address();
        length = packets.size();
        end = packets.get(length - 1).end();
        int count = 0;
        for (Translation packet : packets) {
            count += packet.steps().size();
        }
        steps = new Step[count];
        owners = new int[count];
        int next = 0;
        for (Translation packet : packets) {
            for (Step step : packet.steps()) {
                owners[next] = packet.address();
                steps[next++] = step;
            }
        }
    }

    /** Runs every packet and leaves the next address in its slot. After a fault, PC is the packet at fault. */
    void run(int[] r) {
        r[Slots.NEXT_PC] = end;
        for (int i = 0; i < steps.length; i++) {
            r[Slots.PC] = owners[i];
            steps[i].run(r);
        }
    }

    int packetsBefore(int pc) {
        int count = 0;
        while (count < length && packets.get(count).address() != pc) {
            count++;
        }
        return count;
    }
}
