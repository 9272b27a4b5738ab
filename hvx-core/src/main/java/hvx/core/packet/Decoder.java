package hvx.core.packet;

import hvx.core.api.Cpu;
import hvx.core.isa.Field;
import hvx.core.isa.Form;
import hvx.core.isa.Hmx;
import hvx.core.isa.InstructionTable;
import hvx.core.isa.Operand;
import hvx.core.isa.Operand.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntUnaryOperator;

/** Turns words into packets. Whether a packet is legal is for {@link PacketChecker} to say. */
public final class Decoder {

    private final Cpu cpu;

    public Decoder(Cpu cpu) {
        this.cpu = cpu;
    }

    /**
     * The packet at an address. No word past its end is fetched.
     *
     * @throws DecodeException if a word is outside the table or newer than the processor
     */
    public Packet decode(IntUnaryOperator wordAt, int address) {
        Draft draft = new Draft();
        boolean[] endsLoop = new boolean[Packet.MAX_WORDS];
        for (int index = 0; index < Packet.MAX_WORDS; index++) {
            int at = address + Integer.BYTES * index;
            int word = wordAt.applyAsInt(at);
            draft.add(word, at);
            endsLoop[index] = (word & Words.PARSE) == Words.END_OF_LOOP;
            if (Words.endsPacket(word)) {
                return new Packet(draft.instructions, index + 1, endsLoop[0], endsLoop[1]);
            }
        }
        throw new DecodeException(address, "the packet has more than four words");
    }

    /** The part of a packet that has been read. */
    private final class Draft {
        private final List<PacketInstruction> instructions = new ArrayList<>();
        private OptionalInt extension = OptionalInt.empty();
        private int word;
        private int address;

        void add(int nextWord, int nextAddress) {
            word = nextWord;
            address = nextAddress;
            if (Words.isExtender(word)) {
                if (extension.isPresent() || Words.endsPacket(word)) {
                    throw refusal("a constant extender has nothing to extend");
                }
                extension = OptionalInt.of(Words.EXTENDER.extract(word) << Words.EXTENDER.scale());
            } else if (Words.isDuplex(word)) {
                addDuplex();
            } else {
                add(InstructionTable.formOf(word), word);
            }
        }

        private void addDuplex() {
            int kind = Words.DUPLEX_CLASS.extract(word);
            if (kind >= Words.DUPLEX_GROUPS.size()) {
                throw unknown();
            }
            int high = word >>> 16 & Words.HALF_BITS;
            int low = word & Words.HALF_BITS;
            add(InstructionTable.formOfHalf(Words.DUPLEX_GROUPS.get(kind).get(0), high), high);
            add(InstructionTable.formOfHalf(Words.DUPLEX_GROUPS.get(kind).get(1), low), low);
        }

        private void add(Optional<Form> found, int bits) {
            if (found.isEmpty() && !Words.isDuplex(word) && Hmx.hasWord(word)) {
                throw refusal(String.format("the word 0x%08x %s", word, Hmx.REFUSAL));
            } else if (found.isEmpty()) {
                throw unknown();
            }
            Form form = found.get();
            if (extension.isPresent() && form.extendable().isEmpty()) {
                throw refusal("'" + form + "' takes no constant extender");
            }
            int[] values = new int[form.operands().size()];
            for (Operand operand : form.operands()) {
                values[operand.index()] = value(form, operand, operand.field().extract(bits));
            }
            PacketInstruction instruction = new PacketInstruction(form, extension.isPresent(), values);
            if (!cpu.isAtLeast(instruction.since())) {
                throw refusal("'" + instruction + "' needs " + instruction.since() + ", not " + cpu);
            }
            instructions.add(instruction);
            extension = OptionalInt.empty();
        }

        private int value(Form form, Operand operand, int bits) {
            if (operand.isNewValue()) {
                OptionalInt register = NewValues.resolve(instructions, operand, bits);
                if (register.isEmpty()) {
                    throw refusal("'" + form + "' has no producer of its new value");
                }
                return register.getAsInt();
            } else if (operand.kind() == Kind.CONTROL_PAIR && bits % 2 != 0) {
                throw unknown();
            }
            return operand.field().extendable() && extension.isPresent()
                    ? extension.getAsInt() | (bits & Field.UNEXTENDED_BITS)
                    : operand.valueOf(bits);
        }

        private DecodeException unknown() {
            return refusal(String.format("the word 0x%08x is no user-mode instruction of v60 to v81", word));
        }

        private DecodeException refusal(String what) {
            return new DecodeException(address, what);
        }
    }
}
