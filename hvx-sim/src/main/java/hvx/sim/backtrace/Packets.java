package hvx.sim.backtrace;

import hvx.core.isa.InstructionTable;
import hvx.core.packet.DecodeException;
import hvx.core.packet.Decoder;
import hvx.core.packet.Packet;
import hvx.sim.link.Image;
import hvx.sim.link.ImageSegment;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;

/** Reads a stretch of code without running it. */
public final class Packets {
    private Packets() {}

    /** By their addresses. A word that starts no packet is passed over. */
    public static NavigableMap<Integer, Packet> between(IntUnaryOperator words, int start, int end) {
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

    /** The start of the packet that ends at an address, such as a call's. Without code there, the address itself. */
    public static int before(Image image, int end) {
        ImageSegment code = image.segmentAt(end - Integer.BYTES).orElse(null);
        if (code == null) {
            return end;
        }
        int start = end - Integer.BYTES;
        while (end - start < Packet.MAX_WORDS * Integer.BYTES && continuesPacket(code.wordAt(start - Integer.BYTES))) {
            start -= Integer.BYTES;
        }
        return start;
    }

    /** The parse bits of a packet's last word are both set, or both clear in a duplex. */
    private static boolean continuesPacket(int word) {
        return Integer.bitCount(word >> 14 & 3) == 1;
    }
}
