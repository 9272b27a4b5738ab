package hvx.sim.engine;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.util.stream.Collectors.joining;

import hvx.core.api.Cpu;
import hvx.core.isa.Operand;
import hvx.core.packet.Decoder;
import hvx.core.packet.Packet;
import hvx.core.packet.PacketInstruction;
import hvx.core.packet.PacketPrinter;
import hvx.sim.state.RegisterFile;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.zip.CRC32;

/**
 * One input of {@code harness.s}: the words of a packet or two, and a machine state that is seeded noise but for some
 * pinned words. A state is three pages: scalar and control registers, the words and the vector predicates; the
 * vectors; and the memory that the packets use. Pins are by word number.
 */
record PacketCase(List<Integer> words, int seed, SortedMap<Integer, Integer> pins) {
    static final int STATE = 0x5000_0000;
    static final int STATE_BYTES = 3 * 4096;
    static final int VECTORS = STATE + 0x1000;
    static final int MEMORY = STATE + 0x2000;
    static final int TEXT = 0x10_0000;
    static final int SLOT = TEXT + 0x1_0000;
    static final List<Integer> TARGETS = List.of(SLOT + 64, SLOT + 96);

    static final int SA0 = 32;
    static final int LC0 = 33;
    static final int SA1 = 34;
    static final int LC1 = 35;
    static final int M0 = 37;
    static final int GP = 40;
    static final int CS0 = 41;
    static final int FRAMEKEY = 43;
    static final int USR = 44;

    private static final int CODE_OFFSET = 0x100;
    private static final int CODE_WORDS = 8;
    private static final int NOP = 0x7f00c000;

    /** Reads what {@link #toString} writes. */
    static PacketCase parse(String text) {
        String[] fields = text.split(" ", -1);
        SortedMap<Integer, Integer> pins = new TreeMap<>();
        for (int i = 2; i < fields.length; i++) {
            String[] pin = fields[i].split("=", 2);
            pins.put(Integer.valueOf(pin[0]), hex(pin[1]));
        }
        List<Integer> words =
                Arrays.stream(fields[0].split(",", -1)).map(PacketCase::hex).toList();
        return new PacketCase(words, Integer.parseInt(fields[1]), pins);
    }

    /** The checksum of the state with this number in a run's output. */
    static String checksum(byte[] states, int number) {
        CRC32 sum = new CRC32();
        sum.update(states, number * STATE_BYTES, STATE_BYTES);
        return "%08x".formatted(sum.getValue());
    }

    byte[] state() {
        Random random = new Random(seed * 0x9E3779B97F4A7C15L);
        byte[] bytes = new byte[STATE_BYTES];
        random.nextBytes(bytes);
        ByteBuffer state = ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN);
        for (int register = 0; register < RegisterFile.SCALARS; register++) {
            // Small values make comparisons come out both ways.
            state.putInt(4 * register, random.nextBoolean() ? random.nextInt(3) - 1 : random.nextInt());
        }
        state.putInt(4 * SA0, TARGETS.get(0)).putInt(4 * LC0, random.nextInt(4));
        state.putInt(4 * SA1, TARGETS.get(1)).putInt(4 * LC1, random.nextInt(4));
        state.putInt(4 * USR, random.nextInt() & 0x301);
        for (int i = 0; i < CODE_WORDS; i++) {
            state.putInt(CODE_OFFSET + 4 * i, i < words.size() ? words.get(i) : NOP);
        }
        packets().get(0).instructions().forEach(instruction -> limitOffsets(instruction, state));
        pins.forEach((word, value) -> state.putInt(4 * word, value));
        return bytes;
    }

    /** QEMU 10 does not drop the elements of a gather or a scatter that lie outside its region. */
    private static void limitOffsets(PacketInstruction instruction, ByteBuffer state) {
        String operation = instruction.form().op().name();
        if (operation.matches("V6_v(gather|scatter).*")) {
            Operand offsets = instruction.form().arguments().get(operation.endsWith("q") ? 3 : 2);
            int start = VECTORS - STATE + 128 * instruction.value(offsets);
            int end = start + (offsets.kind() == Operand.Kind.VECTOR ? 128 : 256);
            for (int at = start; at < end; at += Integer.BYTES) {
                state.putInt(at, state.getInt(at) & (operation.matches(".*mh(q|_add)?") ? 0x07fe_07fe : 0x7fc));
            }
        }
    }

    List<Packet> packets() {
        List<Packet> packets = new ArrayList<>();
        for (int word = 0;
                word < words.size();
                word += packets.get(packets.size() - 1).words()) {
            packets.add(new Decoder(Cpu.V73).decode(address -> words.get(address / 4), 4 * word));
        }
        return packets;
    }

    String assembly() {
        return packets().stream()
                .map(packet -> PacketPrinter.line(packet, SLOT))
                .collect(joining(" "));
    }

    @Override
    public String toString() {
        return words.stream().map(Integer::toHexString).collect(joining(",")) + " " + seed
                + pins.entrySet().stream()
                        .map(pin -> " " + pin.getKey() + "=" + Integer.toHexString(pin.getValue()))
                        .collect(joining());
    }

    private static int hex(String text) {
        return Integer.parseUnsignedInt(text, 16);
    }
}
