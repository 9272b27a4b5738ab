package hvx.core.packet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import hvx.core.api.Cpu;
import hvx.core.isa.Form;
import hvx.core.isa.InstructionTable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.eclipse.collections.api.factory.Lists;

/**
 * What {@code llvm-mc} says of our forms and of random packets, as rows of cells. To record it again:
 *
 * <pre>mvn -pl hvx-core -am test -Dtest=RecordedAnswersTest -Dhvx.record=true</pre>
 */
final class Answers {
    static final String SAME = "=";
    static final String LEGAL = "legal";

    private static final String SEPARATOR = "\t";

    private Answers() {}

    /**
     * For each form, with and without an extender: our words for a packet that holds it, LLVM's text for those words,
     * our text, LLVM's words for our text (or {@link #SAME}), and the first processor for which LLVM assembles it.
     */
    static List<List<String>> onForms(Path folder, long seed) throws IOException {
        RandomCode random = new RandomCode(seed);
        List<Packet> packets = new ArrayList<>();
        for (Form form : InstructionTable.forms()) {
            packets.add(random.around(form, false));
            form.extendable().ifPresent(operand -> packets.add(random.around(form, true)));
        }
        List<String> texts = packets.stream()
                .map(packet -> PacketPrinter.line(packet, PacketPrinter.Names.NONE))
                .toList();
        List<String> readable = texts.stream().map(Answers::readable).toList();
        List<int[]> ours = packets.stream().map(Encoder::encode).toList();
        LlvmMc llvm = new LlvmMc(folder, InstructionTable.NEWEST);
        List<String> printed = llvm.disassemble(ours);
        List<int[]> theirs = llvm.assemble(readable);
        Cpu[] since = firstProcessors(folder, readable);
        return IntStream.range(0, packets.size())
                .mapToObj(i -> List.of(
                        hex(ours.get(i)),
                        printed.get(i),
                        texts.get(i),
                        Arrays.equals(ours.get(i), theirs.get(i))
                                        || !readable.get(i).equals(texts.get(i))
                                ? SAME
                                : hex(theirs.get(i)),
                        since[i].name()))
                .toList();
    }

    /** LLVM 22 prints {@code Vd.h = Vu.hf:rnd} and cannot read it. A form of the same unit and version stands in. */
    private static String readable(String text) {
        return text.replaceAll("\\.h = (v\\d+)\\.hf:rnd", ".qf16 = $1.hf");
    }

    private static Cpu[] firstProcessors(Path folder, List<String> texts) throws IOException {
        Cpu[] since = new Cpu[texts.size()];
        for (Cpu cpu : Lists.immutable.of(Cpu.values()).toReversed()) {
            List<String> errors = new LlvmMc(folder, cpu).errors(texts);
            Arrays.setAll(since, i -> errors.get(i).isEmpty() ? cpu : since[i]);
        }
        return since;
    }

    /** For each random packet: the processor, the text, and {@link #LEGAL} or LLVM's error. */
    static List<List<String>> onPackets(Path folder, long seed, Cpu cpu, int count) throws IOException {
        List<String> texts =
                Stream.generate(new RandomCode(seed, cpu)::packet).limit(count).toList();
        List<String> errors = new LlvmMc(folder, cpu)
                .errors(texts.stream().map(Answers::readable).toList());
        return IntStream.range(0, count)
                .mapToObj(i -> List.of(cpu.name(), texts.get(i), errors.get(i).isEmpty() ? LEGAL : errors.get(i)))
                .toList();
    }

    static List<List<String>> read(String name) throws IOException {
        try (InputStream in = new GZIPInputStream(requireNonNull(Answers.class.getResourceAsStream(name), name))) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .map(line -> List.of(line.split(SEPARATOR, -1)))
                    .toList();
        }
    }

    static void write(String name, List<List<String>> rows) throws IOException {
        try (OutputStream out =
                new GZIPOutputStream(Files.newOutputStream(Path.of("src/test/resources/hvx/core/packet", name)))) {
            for (List<String> row : rows) {
                out.write((String.join(SEPARATOR, row) + "\n").getBytes(UTF_8));
            }
        }
    }

    static String hex(int[] words) {
        return IntStream.of(words).mapToObj("%08x"::formatted).collect(joining(" "));
    }

    static int[] words(String hex) {
        return Stream.of(hex.split(" ", -1))
                .mapToInt(word -> Integer.parseUnsignedInt(word, 16))
                .toArray();
    }
}
