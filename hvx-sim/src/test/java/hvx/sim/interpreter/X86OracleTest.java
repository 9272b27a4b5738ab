package hvx.sim.interpreter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import hvx.core.api.Target;
import hvx.core.api.TargetOverride;
import hvx.sim.interpreter.value.MarkedBytes;
import hvx.sim.interpreter.value.Marks;
import hvx.testkit.Kernel;
import hvx.testkit.Kernels;
import hvx.testkit.OutsideTool;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/**
 * The interpreter against x86-64 builds of the sample kernels and of every generic operation. A recorded answer is a
 * hash of what a function wrote over several calls. To record them anew, on x86-64 with clang-22:
 *
 * <pre>mvn verify -pl hvx-sim -am -Dtest=X86OracleTest#record -Dhvx.record=true</pre>
 */
class X86OracleTest {
    private static final String ANSWERS = "x86-answers.txt";
    private static final int BASE = 0x2000_0000;
    private static final int ROOM = 1 << 15;
    private static final byte[] IMAGE = image();

    /** The offsets of out, a and b in the image, then n and stride; and how much of out's room is hashed. */
    private record Call(int out, int a, int b, int n, int stride, int hashed) {}

    @TestFactory
    Stream<DynamicTest> kernelsAgreeInBothVectorLengths() throws IOException {
        Map<String, String> answers = answers();
        return kernels().stream()
                .map(kernel -> dynamicTest(kernel.name(), () -> {
                    for (int vectorBytes : new int[] {64, 128}) {
                        FlatMemory memory = new FlatMemory(
                                kernel.ir(), TargetOverride.of(new Target(Target.DEFAULT.cpu(), vectorBytes)));
                        assertThat(hash(memory, "kernel", callsOf(kernel))).isEqualTo(answers.get(kernel.name()));
                    }
                }));
    }

    @Test
    void operationsAgree() throws IOException {
        Map<String, String> answers = answers();
        List<OperationSamples.Sample> samples = OperationSamples.all();
        FlatMemory memory = new FlatMemory(OperationSamples.module(samples), TargetOverride.NONE);

        assertThat(samples.stream().map(OperationSamples.Sample::name))
                .hasSizeGreaterThan(700)
                .filteredOn(name -> !hash(memory, name, sampleCalls()).equals(answers.get(name)))
                .isEmpty();
    }

    @Test
    @Tag("record")
    @EnabledIfSystemProperty(named = "hvx.record", matches = "true")
    void record(@TempDir Path folder) throws IOException {
        OutsideTool clang = OutsideTool.named("clang-22");
        List<OperationSamples.Sample> samples = OperationSamples.all();
        List<Object> command = new ArrayList<>(List.of("-O0", "-w", "-fenable-matrix", "-o", folder.resolve("oracle")));
        StringBuilder driver = new StringBuilder(resource("x86-driver.c"));
        StringBuilder main = new StringBuilder("int main(int count, char **words) {\nload(words[1]);\n");
        Files.writeString(folder.resolve("kernel.h"), resource("/hvx/testkit/kernels/kernel.h"));
        for (Kernel kernel : kernels()) {
            command.add(writeSource(kernel, folder));
            drive(kernel.name(), callsOf(kernel), driver, main);
        }
        samples.forEach(sample -> drive(sample.name(), sampleCalls(), driver, main));
        command.add(Files.writeString(folder.resolve("samples.ll"), OperationSamples.module(samples)));
        command.add(Files.writeString(
                folder.resolve("driver.c"), driver + main.append("}\n").toString()));
        command.add("-lm");
        clang.run(command.toArray());
        String recorded = new OutsideTool(folder.resolve("oracle")).run(Files.write(folder.resolve("image"), IMAGE));

        assertThat(recorded.lines()).hasSize(kernels().size() + samples.size());
        Files.writeString(Path.of("src/test/resources/hvx/sim/interpreter", ANSWERS), recorded);
    }

    /** Kernels that were written in C are built from that, so that not even their IR is shared. */
    private static Path writeSource(Kernel kernel, Path folder) throws IOException {
        for (String group : List.of("align", "hazards", "lower")) {
            String c = "/hvx/testkit/kernels/" + group + "/" + kernel.name() + ".c";
            if (X86OracleTest.class.getResource(c) != null) {
                return Files.writeString(
                        folder.resolve(kernel.name() + ".c"),
                        resource(c).replace(" kernel(", " " + kernel.name() + "("));
            }
        }
        return Files.writeString(
                folder.resolve(kernel.name() + ".ll"), kernel.ir().replace("@kernel(", "@" + kernel.name() + "("));
    }

    private static void drive(String name, List<Call> calls, StringBuilder driver, StringBuilder main) {
        driver.append("Kernel ").append(name).append(";\n");
        for (Call call : calls) {
            main.append("call(%s, %d, %d, %d, %d, %d, %d);\n"
                    .formatted(name, call.out(), call.a(), call.b(), call.n(), call.stride(), call.hashed()));
        }
        main.append("report(\"").append(name).append("\");\n");
    }

    private static String hash(FlatMemory memory, String function, List<Call> calls) {
        int hash = 0;
        MarkedBytes image = new MarkedBytes(IMAGE);
        memory.put(BASE, image);
        for (Call call : calls) {
            memory.put(BASE, image.slice(0, call.hashed()));
            memory.run(function, BASE + call.out(), BASE + call.a(), BASE + call.b(), call.n(), call.stride());
            MarkedBytes out = memory.get(BASE, call.hashed());
            assertThat(out.marks()).as(function).doesNotContain(Marks.POISON);
            hash = 31 * hash + Arrays.hashCode(out.bytes());
        }
        return "%08x".formatted(hash);
    }

    private static List<Kernel> kernels() {
        return Kernels.all().stream()
                .filter(kernel -> !kernel.ir().contains("@llvm.hexagon."))
                .toList();
    }

    private static List<Call> callsOf(Kernel kernel) {
        int granule =
                kernel.footprint("align").isEmpty() ? 1 : kernel.footprint().matches(".*:(\\d\\d|8).*") ? 128 : 4;
        Random random = new Random(kernel.name().hashCode());
        List<Call> calls = new ArrayList<>();
        for (String size :
                kernel.footprint("n").orElse("0,1,127,128,300,1100,2500").split(",", -1)) {
            int n = Integer.parseInt(size);
            int out = 512 + granule * random.nextInt(32);
            int a = granule * random.nextInt(32);
            int b = 2 * ROOM + granule * random.nextInt(32);
            calls.add(new Call(out, ROOM + a, b, n, n + 137, ROOM));
            if (kernel.footprint("overlap").isPresent()) {
                calls.add(new Call(out, out, b, n, n + 137, ROOM));
                calls.add(new Call(out, 400 + a, b, n, n + 137, ROOM));
            }
        }
        return calls;
    }

    private static List<Call> sampleCalls() {
        return IntStream.range(0, 16)
                .mapToObj(index -> new Call(0, ROOM + 1000 * index, 2 * ROOM + 100 * index, 0, 0, 256))
                .toList();
    }

    /** Noise, with stretches of the bytes that make the edge cases of integers. */
    private static byte[] image() {
        Random random = new Random(1);
        byte[] bytes = new byte[3 * ROOM];
        random.nextBytes(bytes);
        for (int at = 0; at + 32 < bytes.length; at += 8 * (1 + random.nextInt(6))) {
            int end = at + (1 << random.nextInt(5));
            Arrays.fill(bytes, at, end, (byte) -random.nextInt(2));
            bytes[random.nextBoolean() ? at : end - 1] ^= (byte) (random.nextInt(2) << (7 * random.nextInt(2)));
        }
        return bytes;
    }

    private static Map<String, String> answers() throws IOException {
        return resource(ANSWERS)
                .lines()
                .map(line -> line.split(" ", -1))
                .collect(Collectors.toMap(w -> w[0], w -> w[1]));
    }

    private static String resource(String name) throws IOException {
        try (InputStream stream = X86OracleTest.class.getResourceAsStream(name)) {
            return new String(stream.readAllBytes(), UTF_8);
        }
    }
}
