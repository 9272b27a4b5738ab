package hvx.core.packet;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import hvx.core.api.Cpu;
import hvx.core.api.InputException;
import hvx.core.api.Source;
import hvx.core.api.Target;
import hvx.core.api.TargetOverride;
import hvx.core.asm.Assembler;
import hvx.core.isa.Form;
import hvx.core.isa.InstructionTable;
import hvx.core.isa.Unit;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the table, the assembler and the packet checker to the {@link Answers} of {@code llvm-mc}. */
class RecordedAnswersTest {
    private static final String FORMS = "forms.tsv.gz";
    private static final String PACKETS = "packets.tsv.gz";
    private static final Pattern NUMBER = Pattern.compile("#*(-?\\b(?:0x\\p{XDigit}+|\\d+))\\b");

    private static List<List<String>> forms;
    private static List<List<String>> packets;

    @BeforeAll
    static void readOrRecord(@TempDir Path folder) throws IOException {
        if (Boolean.getBoolean("hvx.record")) {
            forms = Answers.onForms(folder, 1);
            packets = new ArrayList<>(Answers.onPackets(folder, 1, Cpu.V73, 5_000));
            packets.addAll(Answers.onPackets(folder, 5, Cpu.V81, 2_000));
            packets.addAll(Answers.onPackets(folder, 2, Cpu.V68, 2_000));
            packets.addAll(Answers.onPackets(folder, 3, Cpu.V66, 2_000));
            packets.addAll(Answers.onPackets(folder, 4, Cpu.V60, 1_000));
            Answers.write(FORMS, forms);
            Answers.write(PACKETS, packets);
        } else {
            forms = Answers.read(FORMS);
            packets = Answers.read(PACKETS);
        }
    }

    @Test
    void everyFormHasAnAnswer() {
        Set<Form> answered = forms.stream()
                .flatMap(row -> decode(row.get(0)).instructions().stream())
                .map(PacketInstruction::form)
                .collect(toSet());

        assertThat(InstructionTable.forms())
                .filteredOn(form -> !answered.contains(form))
                .isEmpty();
    }

    @Test
    void wordsDecodeToLlvmsTextAndEncodeBack() {
        for (List<String> row : forms) {
            Packet packet = decode(row.get(0));

            assertThat(plain(PacketPrinter.line(packet, 0))).isEqualTo(plain(row.get(1)));
            assertThat(Answers.hex(Encoder.encode(packet))).isEqualTo(row.get(0));
        }
    }

    @Test
    void textAssemblesToLlvmsInstructions() {
        for (List<String> row : forms) {
            Packet expected = decode(row.get(3).equals(Answers.SAME) ? row.get(0) : row.get(3));
            Packet actual = decode(assemble(row.get(2), InstructionTable.NEWEST));

            assertThat(unordered(actual)).as(row.get(2)).isEqualTo(unordered(expected));
        }
    }

    @Test
    void formsNeedTheProcessorThatLlvmAsksFor() {
        for (List<String> row : forms) {
            List<PacketInstruction> instructions = decode(row.get(0)).instructions();
            // LLVM forgets to ask for v65 on these multiplies.
            if (instructions.stream()
                    .noneMatch(instruction -> instruction.form().unit() == Unit.VS_VX)) {
                assertThat(instructions.stream().map(PacketInstruction::since).max(Comparator.naturalOrder()))
                        .as(row.get(2))
                        .contains(Cpu.valueOf(row.get(4)));
            }
        }
    }

    @Test
    void randomPacketsAreLegalWhenLlvmSaysSo() {
        List<String> disagreements = new ArrayList<>();
        for (List<String> row : packets) {
            String verdict = verdict(row.get(1), Cpu.valueOf(row.get(0)));
            if (verdict.equals(Answers.LEGAL) != row.get(2).equals(Answers.LEGAL)) {
                disagreements.add(row + " but: " + verdict);
            }
        }

        assertThat(packets).hasSizeGreaterThanOrEqualTo(10_000);
        assertThat(packets).filteredOn(row -> row.get(2).equals(Answers.LEGAL)).hasSizeBetween(4_000, 8_000);
        assertThat(disagreements).isEmpty();
    }

    private static String verdict(String text, Cpu cpu) {
        try {
            assemble(text, cpu);
            return Answers.LEGAL;
        } catch (InputException refusal) {
            return refusal.what();
        }
    }

    private static String assemble(String text, Cpu cpu) {
        Assembler assembler = new Assembler(TargetOverride.of(new Target(cpu, 128)));
        byte[] code =
                assembler.assemble(new Source("packet", text)).sections().get(0).contents();
        int[] words = new int[code.length / Integer.BYTES];
        ByteBuffer.wrap(code).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer().get(words);
        return Answers.hex(words);
    }

    private static Packet decode(String hex) {
        int[] words = Answers.words(hex);
        return new Decoder(InstructionTable.NEWEST).decode(address -> words[address / Integer.BYTES], 0);
    }

    /** The order of the words is free, within the rules of the slots. */
    private static List<String> unordered(Packet packet) {
        return packet.instructions().stream()
                .map(instruction -> instruction + " as " + instruction.form())
                .sorted()
                .toList();
    }

    /** Without blanks or the default hint, and with every number as 32 signed bits. */
    private static String plain(String text) {
        return NUMBER.matcher(text)
                .replaceAll(
                        number -> Integer.toString(Long.decode(number.group(1)).intValue()))
                .replaceAll("\\s|(?<=jumpr):nt|(?<=return):nt", "");
    }
}
