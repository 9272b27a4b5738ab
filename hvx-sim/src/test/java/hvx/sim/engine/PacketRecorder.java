package hvx.sim.engine;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import hvx.core.isa.Form;
import hvx.sim.jit.Tiers;
import hvx.testkit.OutsideTool;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs random packets under QEMU 10, prints those on which the simulator differs, and records QEMU's answers.
 *
 * <p>The arguments are {@code qemu-hexagon}, a scratch folder, the file to write and the cases for each form. The first
 * case of a form has it alone, and the others add up to three instructions. Needs llvm-mc-22 and ld.lld-22.
 */
public final class PacketRecorder {
    private static final int BATCH = 1000;

    private final String qemu;
    private final Path folder;

    private PacketRecorder(String qemu, Path folder) {
        this.qemu = qemu;
        this.folder = folder;
    }

    public static void main(String[] arguments) throws IOException {
        PacketRecorder recorder = new PacketRecorder(arguments[0], Path.of(arguments[1]));
        CaseGenerator generator = new CaseGenerator(1);
        List<PacketCase> cases = new ArrayList<>();
        for (int round = 0; round < Integer.parseInt(arguments[3]); round++) {
            for (Form form : CaseGenerator.subjects()) {
                cases.add(generator.around(form, round == 0 ? 0 : 3 - (round - 1) % 3, cases.size()));
            }
        }
        List<String> lines = new ArrayList<>(
                List.of(
                        "# The CRC-32 of the state that QEMU 10.0 left, and a PacketCase. Written by PacketRecorder with 2 cases."));
        recorder.buildHarness();
        for (int first = 0; first < cases.size(); first += BATCH) {
            lines.addAll(recorder.record(cases.subList(first, Math.min(cases.size(), first + BATCH))));
        }
        Files.write(Path.of(arguments[2]), lines);
        System.out.println(cases.size() + " cases");
    }

    private void buildHarness() throws IOException {
        Path source = Files.write(folder.resolve("harness.s"), Harness.source());
        Path object = folder.resolve("harness.o");
        OutsideTool.named("llvm-mc-22")
                .run("-triple=hexagon", "-mcpu=hexagonv73", "-mattr=+hvxv73", "-filetype=obj", source, "-o", object);
        OutsideTool.named("ld.lld-22")
                .run("-Ttext=0x" + Integer.toHexString(PacketCase.TEXT), object, "-o", folder.resolve("harness"));
    }

    private List<String> record(List<PacketCase> cases) throws IOException {
        Path output = folder.resolve("output");
        new ProcessBuilder(qemu, folder.resolve("harness").toString())
                .redirectInput(Files.write(folder.resolve("input"), Harness.input(cases))
                        .toFile())
                .redirectOutput(output.toFile())
                .start()
                .onExit()
                .join();
        byte[] theirs = Files.readAllBytes(output);
        int done = theirs.length / PacketCase.STATE_BYTES;
        byte[] ours = Harness.simulate(cases.subList(0, done), Tiers.INTERPRETER);
        List<String> lines = new ArrayList<>();
        for (int i = 0; i < done; i++) {
            lines.add(PacketCase.checksum(theirs, i) + " " + cases.get(i));
            printDifference(cases.get(i), state(theirs, i), state(ours, i));
        }
        if (done < cases.size()) {
            System.out.println(cases.get(done).assembly() + ": QEMU stops");
            lines.addAll(record(cases.subList(done + 1, cases.size())));
        }
        return lines;
    }

    private static void printDifference(PacketCase each, ByteBuffer theirs, ByteBuffer ours) {
        int offset = theirs.mismatch(ours) & -Integer.BYTES;
        if (offset >= 0) {
            System.out.printf(
                    "%s: word %d is 0x%x in QEMU and 0x%x here%n",
                    each.assembly(), offset / Integer.BYTES, theirs.getInt(offset), ours.getInt(offset));
        }
    }

    private static ByteBuffer state(byte[] states, int number) {
        return ByteBuffer.wrap(states)
                .slice(number * PacketCase.STATE_BYTES, PacketCase.STATE_BYTES)
                .order(LITTLE_ENDIAN);
    }
}
