package hvx.codegen.api;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.core.api.Source;
import hvx.sim.api.Buffer;
import hvx.sim.api.Simulator;
import hvx.testkit.OutsideTool;
import hvx.testkit.program.RandomProgram;
import hvx.testkit.random.Dice;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Links our code with clang's by {@code ld.lld}, and runs it under QEMU. */
class LinkedTest {
    private static final int PROGRAMS = Integer.getInteger("hvx.qemuPrograms", 4);

    @TempDir
    Path folder;

    /** Either side of every call is ours in turn, once as an object and once as text for LLVM's assembler. */
    @ParameterizedTest
    @CsvSource({"hexagon-unknown-linux-musl, -O2, -fPIC", "hexagon-unknown-elf, -O0, -fno-pic"})
    void callsAndIsCalledByClang(String triple, String level, String addressing)
            throws IOException, URISyntaxException {
        Path runtime = clang("runtime", triple, "-O1", "-c");
        Path caller = clang("caller", triple, level, addressing, "-c");
        Path callee = clang("callee", triple, level, addressing, "-c");
        String expected = run(runtime, caller, callee);
        assertThat(expected.lines()).hasSize(17);

        Source calleeIr = read(clang("callee", triple, level, addressing, "-S", "-emit-llvm"));
        Source callerIr = read(clang("caller", triple, level, addressing, "-g", "-S", "-emit-llvm"));
        assertThat(run(
                        runtime,
                        caller,
                        Files.write(
                                callee.resolveSibling("ours.o"),
                                Compiler.standard().toObject(calleeIr))))
                .isEqualTo(expected);
        assertThat(run(runtime, assemble(callerIr), callee)).isEqualTo(expected);
        assertThat(run(
                        runtime,
                        Files.write(
                                folder.resolve("ours.o"), Compiler.standard().toObject(callerIr)),
                        assemble(calleeIr)))
                .isEqualTo(expected);
    }

    /** Its own variables are local-exec, and others initial-exec. A static link by lld leaves the dynamic model unbound. */
    @ParameterizedTest
    @ValueSource(strings = {"-fPIE", "-fno-pic"})
    void hasThreadLocalVariablesAndConstructors(String addressing) throws IOException, URISyntaxException {
        String triple = "hexagon-unknown-linux-musl";
        Path runtime = clang("runtime", triple, "-O1", "-c");
        Path startup = clang("startup", triple, "-O1", "-fno-pic", "-c");
        Source source = read(clang("locals", triple, "-O2", addressing, "-S", "-emit-llvm"));
        Path object = Files.write(folder.resolve("ours.o"), Compiler.standard().toObject(source));
        for (Path ours : List.of(object, assemble(source))) {
            assertThat(run(runtime, startup, ours).lines().map(HexFormat::fromHexDigits))
                    .containsExactly(0xc1, 0xc2, 0xc3, 0x41_41_12, 0x42_42_13, 0x42_83_23, 0xd1, 0xd2);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"-O2", "-O0"})
    void inlineAssemblyDoesWhatItDoesForClang(String level) throws IOException, URISyntaxException {
        String triple = "hexagon-unknown-elf";
        Path runtime = clang("runtime", triple, "-O1", "-c");
        String expected = run(runtime, clang("assembly", triple, "-O2", "-fno-pic", "-c"));
        assertThat(expected.lines()).hasSizeGreaterThan(30);
        Source source = read(clang("assembly", triple, level, "-fno-pic", "-S", "-emit-llvm"));
        Path object = Files.write(folder.resolve("ours.o"), Compiler.standard().toObject(source));
        assertThat(run(runtime, object)).isEqualTo(expected);
        assertThat(run(runtime, assemble(source))).isEqualTo(expected);
    }

    /** The program prints the line of each type that arrives wrong, and then the number of its checks. */
    @ParameterizedTest
    @CsvSource({"hexagon-unknown-linux-musl, -O2, -mhvx", "hexagon-unknown-elf, -O1, -mno-hvx"})
    void passesEveryKindOfTypeAsClangDoes(String triple, String level, String vectors)
            throws IOException, URISyntaxException {
        Path runtime = clang("runtime", triple, "-O1", "-c");
        for (List<String> sides : List.of(List.of("-DCALLEE", "-DCALLER"), List.of("-DCALLER", "-DCALLEE"))) {
            Path theirs = clang("types", triple, level, vectors, sides.get(0), "-c");
            Source ours = read(clang("types", triple, level, vectors, sides.get(1), "-S", "-emit-llvm"));
            assertThat(run(runtime, theirs, assemble(ours)).lines().map(HexFormat::fromHexDigits))
                    .containsExactly(117);
        }
    }

    /** clang's unoptimized code has every variable in a slot of its own, so it gives the right answers. */
    @ParameterizedTest
    @ValueSource(strings = {"-O0", "-O2"})
    void keepsVariablesUntilSetjmpReturnsAgain(String level) throws IOException, URISyntaxException {
        String triple = "hexagon-unknown-linux-musl";
        Path runtime = clang("runtime", triple, "-O1", "-c");
        String expected = run(runtime, clang("jumps", triple, "-O0", "-c"));
        assertThat(expected).startsWith("00000007").hasLineCount(4);
        assertThat(run(runtime, assemble(read(clang("jumps", triple, level, "-S", "-emit-llvm")))))
                .isEqualTo(expected);
    }

    @Test
    void makesSharedLibraries() throws IOException, URISyntaxException {
        Source source = read(clang("callee", "hexagon-unknown-linux-musl", "-O2", "-fPIC", "-S", "-emit-llvm"));
        Path object = Files.write(folder.resolve("ours.o"), Compiler.standard().toObject(source));
        OutsideTool.named("ld.lld-22").run("-shared", "-z", "text", object, "-o", folder.resolve("ours.so"));
        assertThat(folder.resolve("ours.so")).isNotEmptyFile();
    }

    /** Each has inline assembly. None multiplies or divides doubles, as the test's runtime lacks those routines. */
    @Test
    void randomProgramsAgreeWithTheInterpreterUnderQemu() throws IOException, URISyntaxException {
        Path runtime = clang("runtime", "hexagon-unknown-elf", "-O1", "-c");
        Path driver = clang("random", "hexagon-unknown-elf", "-O1", "-c");
        List<RandomProgram> programs = LongStream.iterate(0, seed -> seed + 1)
                .mapToObj(seed -> new RandomProgram(Dice.seeded(seed), 66, 128))
                .filter(program -> program.toString().contains(" asm ")
                        && !program.toString().matches("(?s).*f(mul|div) double.*"))
                .limit(PROGRAMS)
                .toList();
        for (RandomProgram program : programs) {
            Path object = assemble(new Source("program.ll", program.toString()));
            assertThat(run(runtime, driver, object).strip())
                    .as(program::toString)
                    .isEqualTo(interpret(Files.writeString(folder.resolve("reference.ll"), program.reference())));
        }
    }

    /** Does what {@code random.c} does. */
    private static String interpret(Path program) {
        Simulator simulator = Simulator.load(program);
        Buffer[] buffers = new Buffer[3];
        int state = 1;
        for (int index = 0; index < buffers.length; index++) {
            byte[] bytes = new byte[RandomProgram.REACH];
            for (int at = 0; at < bytes.length; at++) {
                state = state * 1_664_525 + 1_013_904_223;
                bytes[at] = (byte) (state >>> 24);
            }
            buffers[index] = simulator.buffer("buffer" + index, bytes, 0);
        }
        simulator.call("kernel", buffers[0], buffers[1], buffers[2], 11, -77);
        int hash = 0;
        for (byte each : buffers[0].bytes()) {
            hash = 31 * hash + (each & 0xff);
        }
        return HexFormat.of().toHexDigits(hash);
    }

    private Path clang(String name, String triple, String... flags) throws IOException, URISyntaxException {
        Path output = Files.createTempFile(folder, name, ".out");
        Stream<Object> fixed = Stream.of(
                "--target=" + triple,
                "-mv66",
                "-mhvx",
                "-G0",
                "-w",
                "-ffreestanding",
                "-nostdlibinc",
                CompilerTest.resource("linked/" + name + ".c"),
                "-o",
                output);
        OutsideTool.named("clang-22")
                .run(Stream.concat(fixed, Arrays.stream(flags)).toArray());
        return output;
    }

    private Path assemble(Source source) throws IOException {
        Path assembly = Files.writeString(
                folder.resolve("assembled.s"), Compiler.standard().toAssembly(source));
        Path object = folder.resolve("assembled.o");
        OutsideTool.named("llvm-mc-22")
                .run(
                        "-triple=hexagon",
                        "-mcpu=hexagonv66",
                        "-mattr=+hvxv66,+hvx-length128b",
                        "-filetype=obj",
                        assembly,
                        "-o",
                        object);
        return object;
    }

    private String run(Path... objects) {
        Path program = folder.resolve("program");
        OutsideTool.named("ld.lld-22")
                .run(Stream.concat(Arrays.stream(objects), Stream.of("-o", program))
                        .toArray());
        return OutsideTool.named("qemu-hexagon").run(program);
    }

    private static Source read(Path file) throws IOException {
        return new Source(file.getFileName().toString(), Files.readString(file));
    }
}
