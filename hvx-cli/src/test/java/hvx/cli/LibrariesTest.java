package hvx.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import hvx.core.api.InputException;
import hvx.sim.api.Setup;
import hvx.sim.api.Simulator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Shared libraries, archives and C files, as a user ships them. */
class LibrariesTest {
    private static final String BASE = """
            int factor = 1;
            __thread int calls = 10;
            static int one = 1, two = 2;
            int *table[] = {&one, &two, &one, &two};
            __attribute__((constructor)) static void prepare(void) { factor = *table[3]; }
            int scaled(int x) { calls++; return x * factor; }
            """;

    private static final String TOP = """
            extern int factor;
            extern __thread int calls;
            static __thread int own = 100;
            static int seen;
            int scaled(int), absent(void), printf(const char *, ...);
            __attribute__((constructor)) static void prepare(void) { seen = factor * 1000; }
            int top(int x) { int y = scaled(x); return y + calls + ++own + seen; }
            int risky(int x) { return x ? absent() : printf("%d %d\\n", 4, 2) + 1; }
            """;

    @TempDir
    static Path folder;

    private static Workspace work;

    @BeforeAll
    static void build() throws IOException {
        work = new Workspace(folder);
        work.compile("base_with_a_long_name", "-fPIC", BASE);
        work.compile("top", "-fPIC", TOP);
        work.write("clash.s", ".globl factor, unrelated\nunrelated: call never\n.data\nfactor: .word 9");
        work.hvx("asm clash.s -o clash.o");
        work.tool(
                "ld.lld-22",
                "-shared -s --hash-style=gnu -z pack-relative-relocs base_with_a_long_name.o -o libbase.so");
        work.tool("ld.lld-22", "-shared --hash-style=sysv top.o -L" + folder + " -lbase -o libtop.so");
        work.tool("ld.lld-22", "-shared -Bsymbolic base_with_a_long_name.o top.o -o libboth.so");
        work.tool("llvm-objcopy-22", "--strip-sections libboth.so bare.so");
        work.tool("llvm-ar-22", "rc all.a base_with_a_long_name.o clash.o top.o");
        work.tool("llvm-ar-22", "rcT thin.a base_with_a_long_name.o clash.o top.o");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "libtop.so",
                "libtop.so --link libbase.so",
                "libbase.so --link libtop.so",
                "bare.so",
                "all.a",
                "thin.a",
                "top.o --link libbase.so",
                "top.o --link thin.a",
                "top.o --link base_with_a_long_name.c",
                "top.c --link all.a"
            })
    void constructorsThreadVariablesAndCallsWorkInEveryForm(String files) {
        Invocation run = work.hvx("run " + files + " -f top 21 --check");

        assertThat(run.out()).as(run.err()).isEqualTo("result = " + (42 + 11 + 101 + 2000) + "\n");
        assertThat(run.err()).contains("warning: nothing defines absent;").doesNotContain("never");
    }

    @Test
    void aMissingRoutineIsAnErrorOnlyWhenReached() {
        assertThat(work.hvx("run libtop.so -f risky 0").out()).isEqualTo("4 2\nresult = 5\n");
        Invocation reached = work.hvx("run libtop.so -f risky 1");
        assertThat(reached.status()).isEqualTo(132);
        assertThat(reached.err()).contains("'absent' is called");
    }

    @Test
    void aDeclarationThatNothingUsesLeavesIrInTheInterpreter() throws IOException {
        work.write("spare.ll", "declare void @unused()\ndefine float @half() {\nret float 0.5\n}");

        assertThat(work.hvx("run spare.ll").out()).isEqualTo("result = 0.5\n");
    }

    @Test
    void aSettingComesAfterTheConstructors() {
        assertThat(work.hvx("run libbase.so 21 -s factor.w=3").out()).isEqualTo("result = 63\n");
    }

    @Test
    void javaLoadsAnArchiveWithoutKnowingTheFunction() {
        Simulator simulator = Simulator.load(folder.resolve("all.a"));

        assertThat(simulator.call("scaled", 21).asInt()).isEqualTo(42);
        assertThat(simulator.missingSymbols()).containsExactly("absent");
    }

    @Test
    void aDamagedLibraryIsBadInput() throws IOException {
        byte[] archive = Files.readAllBytes(folder.resolve("all.a"));
        byte[] library = Files.readAllBytes(folder.resolve("bare.so"));
        Random random = new Random(1);
        Files.write(folder.resolve("cut.a"), Arrays.copyOf(archive, archive.length - 100));
        assertThat(work.hvx("run cut.a -f top 1").err())
                .isEqualTo("cut.a: error: the archive is damaged or cut short\n");

        for (int trial = 0; trial < 100; trial++) {
            byte[] damaged = library.clone();
            damaged[random.nextInt(damaged.length)] = (byte) random.nextInt();
            Throwable thrown =
                    catchThrowable(() -> new Setup().add("damaged.so", damaged).load());
            if (thrown != null) {
                assertThat(thrown).isInstanceOf(InputException.class);
            }
        }
    }

    @Test
    void verifyTakesLibrariesAndLinkedFiles() throws IOException {
        work.write("reference.c", "int twice(int x) { return 2 * x; }");
        work.compile("twice", "-fPIC", "int sum(int, int); int twice(int x) { return sum(x, x); }");
        work.compile("sum", "-fPIC", "int sum(int x, int y) { return x + y; }");
        work.write("wrong.c", "int sum(int x, int y) { return x | y; }");
        work.tool("ld.lld-22", "-shared twice.o sum.o -o libtwice.so");
        work.tool("llvm-ar-22", "rc twice.a sum.o twice.o");

        for (String candidate : List.of("libtwice.so", "twice.a", "twice.c --link sum.o")) {
            assertThat(work.hvx("verify --trials 10 reference.c " + candidate).out())
                    .startsWith("@twice: same");
        }
        assertThat(work.hvx("verify --trials 10 twice.c libtwice.so").out()).startsWith("@twice: same");
        assertThat(work.hvx("verify reference.c twice.o --link wrong.c").out()).contains("the result differs");
    }

    @Test
    void theLibrarySortsSearchesParsesAndCallsBack() throws IOException {
        String program = """
                typedef int (*Order)(const void *, const void *);
                void qsort(void *, unsigned, unsigned, Order), *bsearch(const void *, const void *, unsigned, unsigned, Order);
                int printf(const char *, ...), vprintf(const char *, __builtin_va_list), rand(void), atexit(void (*)(void));
                long strtol(const char *, char **, int);
                double strtod(const char *, char **), erf(double), erfc(double), asinh(double), acosh(double), atanh(double);
                char *strtok(char *, const char *), *strncat(char *, const char *, unsigned), *strdup(const char *);
                typedef struct { short key; char copy, pad[3]; } Item;
                static int order(const void *a, const void *b) { return ((Item *)a)->key - ((Item *)b)->key; }
                static void say(const char *format, ...) {
                  __builtin_va_list list; __builtin_va_start(list, format); vprintf(format, list); __builtin_va_end(list);
                }
                static void bye(void) { say("bye"); }
                int main(void) {
                  Item items[40], absent = {77};
                  for (int n = 0; n < 40; n++) {
                    int sum = 0;
                    for (int i = 0; i < n; i++) sum += items[i].copy = items[i].key = rand() % 30 * 4;
                    qsort(items, n, sizeof(Item), order);
                    for (int i = 0; i < n; i++) {
                      Item *found = bsearch(items + i, items, n, sizeof(Item), order);
                      if (!found || found->key != items[i].copy || (i && items[i - 1].key > items[i].key)) return 1;
                      sum -= items[i].key;
                    }
                    if (sum || bsearch(&absent, items, n, sizeof(Item), order)) return 2;
                  }
                  char text[16] = ",a,,b", *end;
                  char *first = strtok(strdup(strncat(text, "cde", 2)), ","), *second = strtok(0, ",");
                  long number = strtol(" -0x1fz", &end, 0);
                  atexit(bye);
                  say("%s %s %ld%s %g %ld\\n", first, second, number, end, strtod("2.5e1x", 0), strtol("99999999999", 0, 10));
                  say("%.13g %.13g %.13g %.13g %.13g %.13g\\n", erf(.5), erf(-1), erfc(3), asinh(-2), acosh(2), atanh(.5));
                  return 0;
                }
                """;
        work.compile("linux", "", program);
        work.compile("metal", "--target=hexagon", program);

        for (String file : List.of("linux.c", "linux.o", "metal.o")) {
            assertThat(work.hvx("run " + file)).isEqualTo(new Invocation(0, """
                    a bcd -31z 25 2147483647
                    0.520499877813 -0.8427007929497 2.209049699859e-05 -1.443635475179 1.316957896925 0.5493061443341
                    bye""", ""));
        }
    }
}
