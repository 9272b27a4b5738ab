package hvx.core.packet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import hvx.core.api.Cpu;
import hvx.core.elf.ElfReader;
import hvx.testkit.OutsideTool;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** LLVM's assembler and disassembler, asked about many packets at once. A packet is one line of text. */
record LlvmMc(Path folder, Cpu cpu) {
    private static final Pattern ERROR = Pattern.compile("\\.s:(\\d+):\\d+: error: (.*)");
    private static final Pattern PACKET = Pattern.compile("\\{([^}]*)}(.*)");

    /** For each packet its first error, or an empty text if it is legal. */
    List<String> errors(List<String> packets) throws IOException {
        OutsideTool.Outcome outcome = run(packets, "-filetype=obj");
        if (outcome.status() > 1 || outcome.output().contains("<unknown>:0: error")) {
            // A crash, or an error without a place, belongs to one of the halves.
            if (packets.size() == 1) {
                return List.of(outcome.output().lines().findFirst().orElseThrow());
            }
            List<String> both = new ArrayList<>(errors(packets.subList(0, packets.size() / 2)));
            both.addAll(errors(packets.subList(packets.size() / 2, packets.size())));
            return both;
        }
        List<String> errors = new ArrayList<>(Collections.nCopies(packets.size(), ""));
        ERROR.matcher(outcome.output()).results().forEach(error -> {
            int index = Integer.parseInt(error.group(1)) - 1;
            errors.set(index, errors.get(index).isEmpty() ? error.group(2) : errors.get(index));
        });
        return errors;
    }

    /** The words of each packet; all must be legal. */
    List<int[]> assemble(List<String> packets) throws IOException {
        byte[] code = ElfReader.read("out", succeed(packets, "-filetype=obj"))
                .sections()
                .get(0)
                .contents();
        IntBuffer words = ByteBuffer.wrap(code).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer();
        List<int[]> assembled = new ArrayList<>();
        for (int start = 0, at = 0; at < words.limit(); at++) {
            if (Words.endsPacket(words.get(at))) {
                assembled.add(IntStream.rangeClosed(start, at).map(words::get).toArray());
                start = at + 1;
            }
        }
        return assembled;
    }

    /** The text of each packet, as if it were at address zero. */
    List<String> disassemble(List<int[]> packets) throws IOException {
        List<String> blocks = packets.stream()
                .map(words -> IntStream.range(0, Integer.BYTES * words.length)
                        .mapToObj(at -> Integer.toString((words[at / Integer.BYTES] >>> (Byte.SIZE * at)) & 0xff))
                        .collect(joining(" ", "[", "]")))
                .toList();
        String text = new String(succeed(blocks, "--disassemble"), UTF_8);
        return PACKET.matcher(text)
                .results()
                .map(packet ->
                        packet.group(1).strip().lines().map(String::strip).collect(joining("; ", "{ ", " }"))
                                + packet.group(2))
                .toList();
    }

    private byte[] succeed(List<String> lines, String mode) throws IOException {
        OutsideTool.Outcome outcome = run(lines, mode);
        assertThat(outcome.status()).as(outcome.output()).isZero();
        return Files.readAllBytes(folder.resolve("out"));
    }

    private OutsideTool.Outcome run(List<String> lines, String mode) throws IOException {
        String features = "+hvx" + cpu + ",+hvx-length128b,+hvx-ieee-fp,+hvx-qfloat,+zreg,+audio,+cabac";
        Path input = Files.write(folder.resolve("in.s"), lines);
        return OutsideTool.named("llvm-mc-22")
                .attempt(
                        "-triple=hexagon",
                        "-mcpu=hexagon" + cpu,
                        "-mattr=" + features,
                        mode,
                        input,
                        "-o",
                        folder.resolve("out"));
    }
}
