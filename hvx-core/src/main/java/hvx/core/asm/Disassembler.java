package hvx.core.asm;

import hvx.core.api.Cpu;
import hvx.core.api.InputException;
import hvx.core.api.Location;
import hvx.core.asm.program.SectionDraft;
import hvx.core.elf.ObjectFile;
import hvx.core.elf.Relocation;
import hvx.core.elf.RelocationType;
import hvx.core.elf.Section;
import hvx.core.elf.Segment;
import hvx.core.elf.Symbol;
import hvx.core.isa.Operand;
import hvx.core.packet.DecodeException;
import hvx.core.packet.Decoder;
import hvx.core.packet.Packet;
import hvx.core.packet.PacketInstruction;
import hvx.core.packet.PacketPrinter;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Prints the code of an ELF file as assembly, with its symbols, labels for its branches, and its relocations. */
public final class Disassembler {
    private static final int COMMENT_COLUMN = 56;

    private final ObjectFile file;
    private final Decoder decoder;
    private final boolean keepsGoing;
    private final StringBuilder text = new StringBuilder();

    /** @param keepsGoing whether what is not a packet is printed as data, and not refused */
    private Disassembler(ObjectFile file, Cpu cpu, boolean keepsGoing) {
        this.file = file;
        this.decoder = new Decoder(cpu);
        this.keepsGoing = keepsGoing;
    }

    /** Throws {@link InputException} at a word that is no instruction of the processor, unless told to keep going. */
    public static String print(ObjectFile file, Cpu cpu, boolean keepGoing) {
        Disassembler disassembler = new Disassembler(file, cpu, keepGoing);
        List<Section> sections = file.sections().isEmpty() ? segmentsAsSections(file) : file.sections();
        for (int index = 0; index < sections.size(); index++) {
            if (sections.get(index).isExecutable() && sections.get(index).contents().length > 0) {
                disassembler.new Listing(sections.get(index), index).print();
            }
        }
        return disassembler.text.toString();
    }

    /** For a program that has been stripped of its table of sections. */
    private static List<Section> segmentsAsSections(ObjectFile file) {
        return file.segments().stream()
                .filter(segment -> segment.type() == Segment.LOAD && segment.isExecutable())
                .map(code -> Section.of(
                        ".text", SectionDraft.usualTraits(".text"), code.address(), Integer.BYTES, code.contents()))
                .toList();
    }

    private static String quoted(String name) {
        return name.matches("[A-Za-z_.$][\\w.$]*")
                ? name
                : '"' + name.replace("\\", "\\\\").replace("\"", "\\\"").replaceAll("\\p{Cc}", "?") + '"';
    }

    /** One section. Offsets count from its start. */
    private final class Listing {
        private final Section section;
        private final int index;
        private final ByteBuffer bytes;
        private final Map<Integer, Packet> packets = new HashMap<>();
        private final Map<Integer, String> refusals = new HashMap<>();
        private final TreeMap<Integer, List<Symbol>> symbols = new TreeMap<>();
        private final Map<Integer, String> labels = new HashMap<>();
        private final Map<Integer, Relocation> relocations = new HashMap<>();

        Listing(Section section, int index) {
            this.section = section;
            this.index = index;
            this.bytes = ByteBuffer.wrap(section.contents()).order(ByteOrder.LITTLE_ENDIAN);
            section.relocations().forEach(relocation -> relocations.put(relocation.offset(), relocation));
            for (Symbol symbol : file.symbols()) {
                if (symbol.section() == index
                        && symbol.type() != Symbol.Type.SECTION
                        && !symbol.name().isEmpty()) {
                    symbols.computeIfAbsent(symbol.value() - section.address(), offset -> new ArrayList<>())
                            .add(symbol);
                }
            }
        }

        void print() {
            for (int offset = 0; offset < bytes.limit(); offset += length(offset)) {
                decode(offset);
            }
            // Naming a target makes its label, which may lie before the branch.
            Map<Integer, List<String>> lines = new HashMap<>();
            packets.forEach((offset, packet) -> lines.put(offset, instructions(packet, offset)));
            text.append("\t.section ").append(quoted(section.name())).append(",\"ax\",@progbits\n");
            for (int offset = 0; offset < bytes.limit(); offset += length(offset)) {
                printLabels(offset);
                Packet packet = packets.get(offset);
                if (packet == null) {
                    printData(offset);
                } else {
                    printPacket(lines.getOrDefault(offset, List.of()), PacketPrinter.suffix(packet), offset);
                }
            }
            printLabels(bytes.limit());
        }

        private int length(int offset) {
            Packet packet = packets.get(offset);
            return packet != null ? packet.bytes() : bytes.limit() - offset < Integer.BYTES ? 1 : Integer.BYTES;
        }

        private void decode(int offset) {
            String refusal;
            try {
                Map.Entry<Integer, List<Symbol>> owner = symbols.floorEntry(offset);
                if (owner == null || owner.getValue().get(0).type() != Symbol.Type.OBJECT) {
                    packets.put(
                            offset,
                            decoder.decode(
                                    address -> bytes.getInt(address - section.address()), section.address() + offset));
                }
                return;
            } catch (DecodeException failure) {
                refusal = String.valueOf(failure.getMessage());
            } catch (IndexOutOfBoundsException cutShort) {
                refusal = "at 0x" + Integer.toHexString(section.address() + offset)
                        + ": the section ends inside a packet";
            }
            if (!keepsGoing) {
                throw new InputException(Location.of(file.name()), "in " + quoted(section.name()) + " " + refusal);
            }
            refusals.put(offset, refusal);
        }

        private List<String> instructions(Packet packet, int offset) {
            List<String> lines = new ArrayList<>();
            int word = offset;
            for (PacketInstruction instruction : packet.instructions()) {
                word += instruction.isExtended() ? Integer.BYTES : 0;
                Relocation relocation = relocations.get(word);
                lines.add(PacketPrinter.text(
                        instruction,
                        (self, operand) -> relocation != null
                                        && instruction.form().relocated().equals(Optional.of(operand))
                                ? Optional.of(relocated(relocation, offset))
                                : target(instruction, operand, offset)));
                word += Integer.BYTES;
            }
            return lines;
        }

        private String relocated(Relocation relocation, int packet) {
            RelocationType type = relocation.type();
            int addend = relocation.addend()
                    - (type.base() == RelocationType.Base.PC_RELATIVE ? relocation.offset() - packet : 0);
            String name = quoted(file.symbols().get(relocation.symbol()).name()) + RelocationNames.suffix(type);
            String sum = addend == 0 ? name : String.format("%s%+d", name, addend);
            return type.name().endsWith("HI16")
                    ? "HI(" + sum + ")"
                    : type.name().endsWith("LO16") ? "LO(" + sum + ")" : sum;
        }

        private Optional<String> target(PacketInstruction instruction, Operand operand, int packet) {
            if (operand.kind() != Operand.Kind.PC_RELATIVE) {
                return Optional.empty();
            }
            int offset = packet + instruction.value(operand);
            if (!packets.containsKey(offset)) {
                return Optional.of(String.format(".%+d", instruction.value(operand)));
            }
            // In an object, a branch to a global name would get a relocation that this one does not have.
            return Optional.of(symbols.getOrDefault(offset, List.of()).stream()
                    .filter(symbol ->
                            file.kind() != ObjectFile.Kind.RELOCATABLE || symbol.binding() == Symbol.Binding.LOCAL)
                    .map(symbol -> quoted(symbol.name()))
                    .findFirst()
                    .orElseGet(() -> labels.computeIfAbsent(
                            offset, at -> ".L" + index + "_" + Integer.toHexString(section.address() + at))));
        }

        private void printLabels(int offset) {
            for (Symbol symbol : symbols.getOrDefault(offset, List.of())) {
                String name = quoted(symbol.name());
                if (symbol.binding() != Symbol.Binding.LOCAL) {
                    text.append(symbol.binding() == Symbol.Binding.WEAK ? "\n\t.weak " : "\n\t.globl ")
                            .append(name)
                            .append('\n');
                }
                if (symbol.type() == Symbol.Type.FUNCTION) {
                    text.append("\t.type ").append(name).append(",@function\n");
                }
                text.append(name).append(":\n");
            }
            if (labels.containsKey(offset)) {
                text.append(labels.get(offset)).append(":\n");
            }
        }

        private void printPacket(List<String> lines, String suffix, int offset) {
            for (int i = 0; i < lines.size(); i++) {
                String line = (i == 0 ? "{ " : "  ") + lines.get(i) + (i == lines.size() - 1 ? " }" + suffix : "");
                printLine(line, i == 0 ? "0x" + Integer.toHexString(section.address() + offset) : "");
            }
        }

        private void printData(int offset) {
            String line = length(offset) == 1
                    ? String.format(".byte 0x%02x", bytes.get(offset))
                    : String.format(".word 0x%08x", bytes.getInt(offset));
            printLine(line, refusals.getOrDefault(offset, ""));
        }

        private void printLine(String line, String comment) {
            text.append('\t').append(line);
            if (!comment.isEmpty()) {
                text.append(" ".repeat(Math.max(1, COMMENT_COLUMN - line.length())))
                        .append("// ")
                        .append(comment);
            }
            text.append('\n');
        }
    }
}
