package hvx.cli;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.testkit.OutsideTool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the commands make of loops in plain C. */
class VectorizeTest {
    private static final String LOOP = "for (int i = 0; i < n; i++) ";
    private static final String ADD = LOOP + "o[i] = a[i] + b[i];";

    @TempDir
    Path folder;

    private OutsideTool clang;

    @BeforeEach
    void findClang() {
        clang = OutsideTool.named("clang-22");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
        LOOP w[i] = a[i] * b[i]; # 128 lanes
        LOOP if (a[i] > 9) o[i] = b[i]; # 128 lanes
        int s = 0; LOOP s += a[i] * b[i]; *w = s; # 128 lanes
        int at = 0, best = 0; LOOP if (a[i] > best) best = a[i], at = i; *w = at; # 128 lanes
        unsigned s = 0; LOOP w[i] = s += a[i]; # lanes
        LOOP o[i] = a[3 * i] + a[3 * i + 2]; # 128 lanes
        LOOP o[i] = a[n - 1 - i]; # 128 lanes
        LOOP o[i + 200] = o[i] + 1; # 128 lanes
        LOOP w[i + 2] = w[i] + 1u + w[i + 3]; # left scalar
        LOOP any[i] = other[i] + 1; # after 1 overlap test
        for (int i = 0; i + 2 < n; i += 3) o[i] = a[i + 2], o[i + 1] = a[i], o[i + 2] = 0; # 128 lanes
        LOOP { int s = 0; for (int t = 0; t < m; t++) s += a[i + t] * b[t]; w[i] = s; } # 128 lanes
        for (int y = 0; y < m; y++) LOOP o[y * n + i] = a[y * n + i] + 1; # collapsed
        for (int y = 0; y < 8; y++) LOOP { const u8 *p = a + y * m + i; o[y * m + i] = *p ^ p[1] ^ p[m] ^ p[m + 1] ^ p[2 * m] ^ p[2 * m + 1]; } # jammed
        for (int k = 0; k < m; k++) LOOP w[i] += 1u * a[k] * b[k * n + i]; # changes places
        for (long long i = 0; i < n; i++) o[i] = a[i] + 1; # counts in 32 bits
        for (short i = 0; i < n; i += 2) o[i] = a[i], o[i + 1] = 0; # counts in 32 bits
        LOOP *any += other[i]; # accesses to one place
        for (int i = 0; i < *other * 16; i++) any[i] = a[i] + 1; # accesses to one place
        LOOP o[i] = a[i ? i - 1 : 0] + a[i < n - 1 ? i + 1 : i]; # borders
        unsigned s = 0; LOOP { w[i] = s; s += a[i + 16] - a[i]; } # lanes
        int found = m; LOOP if (a[i] > b[i] + 250) found = 1; *w = found; # 128 lanes
        LOOP o[i] = a[i] + b[i / 2] + b[i % 2]; # period of its indices
        LOOP { if (!a[i]) break; o[i] = a[i]; } # move the test out
        unsigned h = 0; LOOP h = h * 31 + a[i]; *w = h; # needs a result of the one before
        LOOP o[a[i]] = 1; # does not move by a small constant step
        float s = 0; LOOP s += a[i]; *w = s; # -fassociative-math
        """)
    void aLoopGetsItsRemarkAndKeepsItsMeaning(String body, String remark) throws IOException {
        Path source = write("", body.replace("LOOP ", LOOP));
        Path object = folder.resolve("loop.o");

        Invocation compiled = Invocation.hvx("compile", source, "--remarks", "-o", object);
        Invocation verified = Invocation.hvx("verify", source, object, "--trials=48");

        assertThat(compiled.err().lines()).anyMatch(line -> line.contains("vectorize: ") && line.contains(remark));
        assertThat(verified.status()).as(verified.out() + verified.err()).isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
        -fvectorize # # # 128 lanes
        -Wall # # # no pragma asks for it
        -Wall # # vectorize(enable) # 128 lanes
        -Wall # # vectorize_width(32) # 32 lanes
        -fvectorize # # vectorize(disable) # forbids it
        -fvectorize # minsize # # left scalar
        -fvectorize # optnone, noinline # vectorize(enable) # left scalar
        """)
    void aBuildObeysItsFlagsAndTheSource(String flag, String attribute, String pragma, String remark)
            throws IOException {
        Path source = write(
                attribute == null ? "" : "__attribute__((" + attribute + ")) ",
                (pragma == null ? "" : "\n#pragma clang loop " + pragma + "\n") + ADD);

        Invocation run = cc(flag, source);

        assertThat(run.err()).contains(remark);
        assertThat(Invocation.hvx("disasm", folder.resolve("loop.o")).out().contains("vmem"))
                .isEqualTo(remark.endsWith("lanes"));
    }

    @Test
    void aPragmaThatCannotBeObeyedDrawsAWarning() throws IOException {
        Path source = write("", "\n#pragma clang loop vectorize(enable)\n" + LOOP + "o[a[i]] = 1;");

        Invocation run = Invocation.hvx("compile", source);

        assertThat(run.status()).isZero();
        assertThat(run.err()).contains("warning: left scalar loop", "does not move by a small constant step");
    }

    @Test
    void alignVectorizesCButNotIr() throws IOException {
        Path source = write("", ADD);
        Path ir = folder.resolve("loop.ll");
        clang.run("--target=hexagon", "-mv68", "-mhvx", "-O2", "-S", "-emit-llvm", source, "-o", ir);

        assertThat(Invocation.hvx("align", source).out()).contains("<128 x i8>");
        assertThat(Invocation.hvx("analyze", source, "--json").out()).contains("\"vectorized\"");
        assertThat(Invocation.hvx("align", ir).out()).doesNotContain("<128 x i8>");
        assertThat(Invocation.hvx("compile", ir).out()).contains("vmem");
        assertThat(Invocation.hvx("compile", ir, "--no-vectorize").out())
                .contains("memub")
                .doesNotContain("vmem");
    }

    private Invocation cc(String flag, Path source) {
        return Invocation.hvx(
                "cc",
                "--no-server",
                "--strict",
                "--remarks",
                clang.program(),
                "--target=hexagon-unknown-linux-musl",
                "-mv66",
                "-mhvx",
                "-O2",
                "-fno-stack-protector",
                flag,
                "-c",
                source,
                "-o",
                folder.resolve("loop.o"));
    }

    private Path write(String attributes, String body) throws IOException {
        return Files.writeString(folder.resolve("loop.c"), """
            typedef unsigned char u8;
            %svoid f(u8 *restrict o, int *restrict w, const u8 *restrict a, const u8 *restrict b, u8 *any, const u8 *other, int n, int m) {
              %s
            }
            """.formatted(attributes, body));
    }
}
