package hvx.sim.session;

import hvx.core.isa.InstructionTable;
import hvx.core.packet.DecodeException;
import hvx.core.packet.Decoder;
import hvx.core.packet.Packet;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;

/** Reads a stretch of code without running it. */
final class Packets {
    private Packets() {}

    /** By their addresses. A word that starts no packet is passed over. */
    static NavigableMap<Integer, Packet> between(IntUnaryOperator words, int start, int end) {
        Decoder decoder = new Decoder(InstructionTable.NEWEST);
        NavigableMap<Integer, Packet> packets = new TreeMap<>();
        for (int address = start; address < end; ) {
            try {
                Packet packet = decoder.decode(words, address);
                packets.put(address, packet);
                address += packet.bytes();
            } catch (DecodeException data) {
                address += Integer.BYTES;
            }
        }
        return packets;
    }
}
