package hvx.core.packet;

import hvx.core.isa.Field;
import hvx.core.isa.Operand;
import hvx.core.isa.Unit;
import java.util.List;

/** Turns a legal packet, in the order of its slots, into words. */
public final class Encoder {
    private Encoder() {}

    public static int[] encode(Packet packet) {
        List<PacketInstruction> instructions = packet.instructions();
        int[] words = new int[packet.words()];
        int count = 0;
        for (int i = 0; i < instructions.size(); i++) {
            PacketInstruction instruction = instructions.get(i);
            if (instruction.isExtended()) {
                int value = instruction.value(instruction.form().extendable().orElseThrow());
                words[count] =
                        Field.deposit(value >>> Words.EXTENDER.scale(), Words.EXTENDER_BITS) | parseBits(packet, count);
                count++;
            }
            if (instruction.form().unit().isDuplexHalf()) {
                words[count] = duplex(instructions, i);
                break;
            }
            words[count] = bits(instructions, i) | parseBits(packet, count);
            count++;
        }
        return words;
    }

    private static int parseBits(Packet packet, int word) {
        if (word == packet.words() - 1) {
            return Words.LAST;
        }
        return (word == 0 && packet.endsLoop0()) || (word == 1 && packet.endsLoop1()) ? Words.END_OF_LOOP : Words.MORE;
    }

    private static int duplex(List<PacketInstruction> packet, int high) {
        List<Unit> groups = List.of(
                packet.get(high).form().unit(), packet.get(high + 1).form().unit());
        return Field.deposit(Words.DUPLEX_GROUPS.indexOf(groups), Words.DUPLEX_CLASS.mask())
                | bits(packet, high) << 16
                | bits(packet, high + 1);
    }

    private static int bits(List<PacketInstruction> packet, int place) {
        PacketInstruction instruction = packet.get(place);
        int word = instruction.form().opcode();
        for (Operand operand : instruction.form().operands()) {
            int value = instruction.value(operand);
            int bits = operand.isNewValue()
                    ? NewValues.encode(packet, place, operand)
                    : operand.field().extendable() && instruction.isExtended()
                            ? value & Field.UNEXTENDED_BITS
                            : operand.bitsOf(value);
            word |= Field.deposit(bits, operand.field().mask());
        }
        return word;
    }
}
