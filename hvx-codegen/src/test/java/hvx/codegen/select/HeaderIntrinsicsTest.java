package hvx.codegen.select;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import hvx.codegen.api.Compiler;
import hvx.core.api.Cpu;
import hvx.core.api.Source;
import hvx.core.api.Target;
import hvx.core.api.TargetOverride;
import hvx.sim.api.Buffer;
import hvx.sim.api.Setup;
import hvx.sim.api.Simulator;
import hvx.testkit.OutsideTool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Compiles a call of every macro in clang's Hexagon headers up to v73, and runs our code and clang's on the same bytes. */
class HeaderIntrinsicsTest {
    private static final int TRIALS = 3;

    @TempDir
    Path folder;

    /** {@code -Dhvx.everyBuild=true} asks for both lengths at both levels. */
    static Stream<Arguments> builds() {
        return Stream.of(arguments(128, "-O2"), arguments(64, "-O0"), arguments(64, "-O2"), arguments(128, "-O0"))
                .limit(Boolean.getBoolean("hvx.everyBuild") ? 4 : 2);
    }

    @ParameterizedTest
    @MethodSource("builds")
    void givesWhatClangGives(int vectorBytes, String level) throws IOException {
        OutsideTool clang = OutsideTool.named("clang-22");
        Path headers = Path.of(clang.run("-print-resource-dir").strip(), "include");
        Path source = Files.writeString(folder.resolve("calls.c"), new HeaderCalls(headers).text());
        Path ir = folder.resolve("calls.ll");
        Path reference = folder.resolve("theirs.o");
        List<String> flags = List.of(
                ("--target=hexagon -mv73 -mhvx -mhvx-ieee-fp -Xclang -target-feature -Xclang +audio -D__HEXAGON_AUDIO__"
                                + " -ffreestanding -fno-strict-aliasing -w -mhvx-length=" + vectorBytes + "b " + level)
                        .split(" "));
        clang.run(Stream.concat(flags.stream(), Stream.of("-S", "-emit-llvm", source, "-o", ir))
                .toArray());
        OutsideTool.named("llc-22").run("-O0", "-filetype=obj", ir, "-o", reference);
        byte[] object =
                Compiler.standard().withPasses(List.of()).toObject(new Source("calls.ll", Files.readString(ir)));

        Run ours = new Run(Files.write(folder.resolve("ours.o"), object), vectorBytes);
        Run theirs = new Run(reference, vectorBytes);
        // The simulator has no DMA engine.
        List<String> functions = theirs.simulator.functions().stream()
                .filter(name -> name.startsWith("call_")
                        && !name.matches("call_Q6_(R_)?dm(link|pause|poll|resume|start|wait).*"))
                .toList();
        assertThat(functions.size()).isGreaterThan(1500);
        Random random = new Random(vectorBytes);
        assertThat(functions)
                .filteredOn(name -> !agree(name, ours, theirs, random))
                .isEmpty();
    }

    private static boolean agree(String function, Run ours, Run theirs, Random random) {
        byte[] input = new byte[HeaderCalls.BYTES];
        for (int trial = 0; trial < TRIALS; trial++) {
            random.nextBytes(input);
            if (!Arrays.equals(ours.call(function, input), theirs.call(function, input))) {
                return false;
            }
        }
        return true;
    }

    private static final class Run {
        final Simulator simulator;
        final Buffer block;

        Run(Path object, int vectorBytes) {
            simulator = new Setup()
                    .add(object)
                    .target(TargetOverride.of(new Target(Cpu.V73, vectorBytes)))
                    .load()
                    .interpretOnly();
            block = simulator.buffer("block", new byte[HeaderCalls.BYTES], 0);
        }

        byte[] call(String function, byte[] input) {
            block.write(input);
            simulator.call(function, block);
            return block.bytes();
        }
    }
}
