package hvx.sim.link;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hvx.core.api.InputException;
import hvx.core.api.Source;
import hvx.sim.api.Check;
import hvx.sim.api.Setup;
import hvx.sim.api.Simulator;
import hvx.testkit.OutsideTool;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LinkerTest {
    @Test
    void aPlainDefinitionBeatsAWeakOneAndLocalsStayApart() {
        Simulator simulator = link(
                ".globl f\nf: r1 = memw(##own); jump g\n.weak g\ng: r0 = #-1; jumpr r31\n.data\nown: .word 40",
                ".globl g\ng: r0 = memw(##own); r0 = add(r0,r1); jumpr r31\n.data\nown: .word 2");

        assertThat(simulator.call("f").asInt()).isEqualTo(42);
    }

    @Test
    void commonSymbolsShareTheLargestPlaceAndAnUndefinedWeakOneIsNull() {
        Simulator simulator = link(".comm pool,8,8\n.weak none\nf: r0 = ##none; jumpr r31", ".comm pool,64,8");

        assertThat(simulator.variable("pool").orElseThrow().size()).isEqualTo(64);
        assertThat(simulator.call("f", 1).asInt()).isZero();
    }

    @Test
    void whatCannotBeLinkedIsRefused() {
        assertThatThrownBy(() -> link(".globl f\nf: nop", ".globl f\nf: nop"))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("1.s", "'f' is already defined in 0.s");
        assertThatThrownBy(() -> link(".comm a,200000000,8", ".comm b,200000000,8"))
                .hasMessageContaining("limit of 256 MiB");
    }

    /** Each set of flags brings its own relocations and runtime routines. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "--target=hexagon-linux-musl -O2 -fPIC",
                "--target=hexagon-linux-musl -O0 -fno-pic -ftls-model=initial-exec",
                "--target=hexagon-linux-musl -Os -fPIE -ffunction-sections -fdata-sections -g",
                "--target=hexagon-unknown-elf -Os -G8 -fcommon -mv60",
                "--target=hexagon-linux-musl -O1 -S",
                "--target=hexagon-linux-musl -O2 -S -emit-llvm"
            })
    void aCProgramRunsAsClangBuildsIt(String flags, @TempDir Path folder) throws IOException {
        Path source = folder.resolve("program.c");
        Path built = folder.resolve(
                flags.contains("llvm") ? "program.ll" : flags.contains("-S") ? "program.s" : "program.o");
        try (InputStream in = getClass().getResourceAsStream("program.c")) {
            Files.copy(in, source);
        }
        OutsideTool.named("clang-22")
                .run((Object[]) (flags + " -c -w -o\n" + built + "\n" + source).split(" (?=-)|\n"));
        ByteArrayOutputStream out = new ByteArrayOutputStream();

        int status = new Setup()
                .add(built)
                .streams(InputStream.nullInputStream(), out, out)
                .varargsOnStack(flags.contains("-elf"))
                .load()
                .check(Check.STRICT)
                .runProgram(List.of("program", "seven"), List.of());

        assertThat(out.toString(UTF_8)).isEqualTo("""
                constructed 1, seven has 5 letters
                switch 111 14 2, pointer 21
                divide 142857 1, 549755813888, 0.286, 1.414e+00
                copy 4950, thread 5
                """);
        assertThat(status).isEqualTo(3);
    }

    private static Simulator link(String... files) {
        Setup setup = new Setup();
        for (int i = 0; i < files.length; i++) {
            setup.add(new Source(i + ".s", files[i]));
        }
        return setup.load();
    }
}
