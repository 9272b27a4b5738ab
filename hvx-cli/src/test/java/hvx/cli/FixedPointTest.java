package hvx.cli;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.testkit.OutsideTool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Plain C gets the instruction that an expert would write, and keeps its meaning. */
class FixedPointTest {
    private static final String FILE = """
        #include <stdint.h>
        #define FOR(i, n) for (int i = 0; i < (n); i++)
        static inline int clamp(int v, int low, int high) { return v < low ? low : v > high ? high : v; }
        static inline int gap(int p, int q) { return p > q ? p - q : q - p; }
        static const uint8_t table[16] = {9, 200, 3, 41, 0, 77, 5, 18, 255, 1, 90, 64, 7, 33, 120, 2};
        void f(uint8_t *restrict o, int16_t *restrict oh, int32_t *restrict w, const uint8_t *a, const uint8_t *b,
               const int8_t *c, const int16_t *g, const int16_t *h, const uint16_t *u, const int32_t *x, int n, int m) {
          BODY
        }
        """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
        vrmpy # uint32_t s = 0; FOR(i, n) s += a[i] * c[i]; *w = s;
        vrmpy # uint32_t s = 0; FOR(i, n) s += (a[i] - b[i]) * (a[i] - b[i]); *w = s;
        vrmpy # uint32_t s = 0; FOR(i, n) s += gap(a[i], b[i]); *w = s;
        vrmpy # FOR(i, n) o[i] = (77 * a[4 * i] + 150 * a[4 * i + 1] + 29 * a[4 * i + 2] + 128) >> 8;
        vrmpy # FOR(i, n) { int s = 0; FOR(t, 8) s += a[i + t] * c[t]; w[i] = s; }
        vrmpy # FOR(y, 8) { uint32_t s = 0; FOR(i, n) s += c[y * n + i] * a[i]; w[y] = s; }
        vdmpy # FOR(i, n) o[i] = (a[2 * i] + a[2 * i + 1] + b[2 * i] + b[2 * i + 1] + 2) >> 2;
        vtmpy # FOR(i, n) oh[i] = 3 * a[i] - 10 * a[i + 1] + a[i + 2];
        vtmpy # FOR(y, 4) FOR(i, n) { int s = 8; FOR(j, 3) FOR(k, 3) s += a[(y + j) * m + i + k] << (j % 2 + k % 2); o[y * m + i] = s >> 4; }
        vrsad # FOR(i, n) { int s = 0; FOR(t, 8) s += gap(a[i + t], b[t]); w[i] = s; }
        vdsad # FOR(i, n) { int s = 0; FOR(t, 4) s += gap(u[i + t], u[n + t]); w[i] = s; }
        vmpa # int k = m & 255; FOR(i, n) o[i] = (a[i] * k + b[i] * (256 - k) + 128) >> 8;
        :<<1:rnd:sat # FOR(i, n) oh[i] = clamp((g[i] * h[i] + 16384) >> 15, -32768, 32767);
        vmpyo # FOR(i, n) { int64_t p = ((int64_t)x[i] * x[n + i] + (1 << 30)) >> 31; w[i] = p > INT32_MAX ? INT32_MAX : p; }
        .w):rnd # int s = 1 + (m & 15), mask = (1 << s) - 1; FOR(i, n) o[i] = clamp((x[i] >> s) + ((x[i] & mask) > (mask >> 1) + (x[i] < 0)) + *c, 0, 255);
        ):sat # int s = m & 7; FOR(i, n) o[i] = clamp(g[i] >> s, 0, 255);
        vavg # FOR(i, n) o[i] = a[i] > 9 ? (a[i] + b[i] + 1) >> 1 : b[i];
        vabsdiff # FOR(i, n) o[i] = gap(a[i], b[i]) < 5 ? a[i] : b[i];
        .uh = vmpy # FOR(i, n) o[i] = (a[i] * b[i] + a[n + i] * (255 - b[i]) + 127) / 255;
        .ub = vmin # FOR(y, 4) FOR(i, n) { uint8_t s = 255; FOR(j, 3) FOR(k, 3) s = a[(y + j) * m + i + k] < s ? a[(y + j) * m + i + k] : s; o[y * m + i] = s; }
        .ub = vmax # int s = 0; FOR(i, n) s = a[i] > s ? a[i] : s; *w = s;
        vlut32 # FOR(i, n) o[i] = table[a[i] & 15];
        delta # FOR(i, n) { FOR(k, 3) o[4 * i + k] = a[3 * i + 2 - k]; o[4 * i + 3] = 255; }
        vshuff # FOR(i, n) FOR(y, 8) oh[i * 8 + y] = g[y * n + i];
        """)
    void aLoopGetsItsInstruction(String instruction, String body) throws IOException {
        OutsideTool.named("clang-22");
        Path source = Files.writeString(folder.resolve("loop.c"), FILE.replace("BODY", body));
        Path assembly = folder.resolve("loop.s");

        Invocation.hvx("compile", source, "--cpu=v73", "-o", assembly);
        Invocation verified = Invocation.hvx("verify", source, assembly, "--cpu=v73", "--trials=24");

        assertThat(Files.readString(assembly).replaceAll("//.*", "")).contains(instruction);
        assertThat(verified.status()).as(verified.out() + verified.err()).isZero();
    }
}
