package hvx.cli;

import static hvx.cli.Invocation.hvx;
import static org.assertj.core.api.Assertions.assertThat;

import hvx.cli.run.ProgressLine;
import hvx.testkit.Kernels;
import hvx.testkit.OutsideTool;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunCommandTest {
    /** Copies the file that its first argument names to standard output, and exits with its count of arguments. */
    private static final String CAT = """
            .globl _start
            _start: r0 = #-100; r1 = memw(sp+#8); r2 = #0; r6 = #56; trap0(#1)
                    r1 = ##text; r2 = #64; r6 = #63; trap0(#1)
                    r2 = r0; r0 = #1; r6 = #64; trap0(#1)
                    r0 = memw(sp+#0); r6 = #93; trap0(#1)
            .bss
            text:   .space 64
            """;

    private static final String DOUBLE = """
            .globl twice
            twice:  v0 = vmemu(r1+#0)
                    v0.h = vadd(v0.h,v0.h)
                    { vmemu(r0+#0) = v0; jumpr r31 }
            """;

    @TempDir
    Path folder;

    /** The words of the options are separated by spaces, and a line break is written as a tilde. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            v2 = valign(v1,v0,r0)        | -s v1:0.w=ramp -s r0=8 --vector-length 64 | v2.w = 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17~
            r1 = sub(#0,r0)              | -s r0=2                                   | r1 = 0xfffffffe (-2)~
            p1 = cmp.gt(r1:0,r3:2)       | -s r1:0=0x100000000                       | p1 = 0xff~
            r0 = sfadd(r0,r0)            | -s r0=1.25f -p r0.sf                      | r0.sf = 2.5~
            q0 = vsetq(r0)               | -s r0=10 -p q0.w                          | q0.w = 11#00000 00000000 00000000 00000000~
            v0 = vand(q1,r0)             | -s q1.w=first:1 -s r0=-1 -p v0.d -x --vector-length 64 | v0.d =~     0: 00000000ffffffff 0000000000000000 0000000000000000 0000000000000000~     4: 0000000000000000 0000000000000000 0000000000000000 0000000000000000~
            memh(r0+#0) = r1             | -b out.h:3 -s r0=out+2 -s r1=-5           | out.h = 0 -5 0~
            f: r0 = add(r0,r1); jumpr lr | -f f -1 0x10                              | result = 15~
            f: r1:0 = r3:2; jumpr lr     | -f f 1 0.5d -p result.df                  | result.df = 0.5~
            f: r0 = memw(sp+#4); jumpr lr | -f f -b s.w=7,8,9 copy:s                 | result = 8~
            f: r0 = r4; jumpr lr         | -f f 0 vector.w:3=7,8,9                   | result = 9~
            f: r0 = r1; jumpr lr         | -f f 0 1.5h                               | result = 15872~
            """)
    void printsWhatChangedOrWhatIsAskedFor(String packets, String options, String expected) {
        assertThat(run("-e", packets, options))
                .isEqualTo(new Invocation(0, expected.replace('~', '\n').replace('#', '~'), ""));
    }

    @Test
    void aQfloatIsShownAsANumber() {
        Invocation run = run("-e", "v1.qf32 = vmpy(v0.sf,v0.sf)", "-s v0.sf=1.5");

        assertThat(run.out()).startsWith("v1.qf32 =\n     0: 2.25");
    }

    @Test
    void anObjectTakesBuffersFromFilesAndSavesThem() throws IOException {
        Path object = folder.resolve("twice.o");
        Path saved = folder.resolve("saved");
        byte[] ones = new byte[128];
        Arrays.fill(ones, (byte) 1);
        hvx("asm", write("twice.s", DOUBLE), "-o", object);

        Invocation run = hvx(
                "run",
                object,
                "out:128+6",
                "in+2=@" + Files.write(folder.resolve("in"), ones),
                "--check=strict",
                "--save",
                "out=" + saved);

        assertThat(run).isEqualTo(new Invocation(0, "", ""));
        assertThat(Files.readAllBytes(saved)).hasSize(128).containsOnly(2);
    }

    @Test
    void aFailedCheckNamesTheLineThePacketTheAddressAndTheBufferAndSavesNothing() throws IOException {
        Path source = write("twice.s", "\uFEFF" + DOUBLE.replace("\n", "\r\n"));

        Invocation run = hvx(
                "run", source, "--check", "out.h:60+2", "in.h:64=random", "--save", "out=" + folder.resolve("saved"));

        assertThat(run.status()).isEqualTo(139);
        assertThat(run.err().lines())
                .containsExactly(
                        source
                                + ":4:9: error: 128-byte unaligned vector store at 0x20000002 writes outside the buffers",
                        "  at 0x00010008 in twice+0x8: { jumpr r31; vmemu(r0+#0) = v0 }",
                        "  0x2000007a is the first byte after buffer out (120 bytes at 0x20000002)");
        assertThat(folder.resolve("saved")).doesNotExist();
    }

    @Test
    void irRunsFromStandardInputWithATrace() {
        Invocation run = Invocation.withInput(
                Kernels.named("add_u8").ir(), "run", "-", "out:3", "a=1,2,3", "b:3=ramp:10:10", 3, "--trace");

        assertThat(run.out()).isEqualTo("out.ub = 11 22 33\n");
        assertThat(run.err()).contains("kernel line ", "1-byte store at 0x20000002 (buffer out+2): 21");
    }

    @Test
    void aProgramOpensOnlyWhatItIsAllowedAndKeepsItsOwnOptions() throws IOException {
        Path program = write("cat.s", CAT);
        Path text = write("text", "hello");

        assertThat(hvx("run", "--allow-read", folder, program, text, "--its-own", "--", "--trace"))
                .isEqualTo(new Invocation(4, "hello", ""));
        assertThat(hvx("run", program, text).err()).contains("name its folder with --allow-read");
    }

    @Test
    void aLinkedProgramRunsAndADamagedOneIsRefused() throws IOException {
        Path object = folder.resolve("cat.o");
        Path program = folder.resolve("cat");
        hvx("asm", write("cat.s", CAT), "-o", object);
        OutsideTool.named("ld.lld-22").run(object, "-o", program);

        assertThat(hvx("run", program, write("text", "hello"), "--allow-read", folder))
                .isEqualTo(new Invocation(2, "hello", ""));
        Files.write(program, Arrays.copyOf(Files.readAllBytes(program), 100));
        assertThat(hvx("run", program)).satisfies(run -> {
            assertThat(run.status()).isEqualTo(2);
            assertThat(run.err()).startsWith(program + ": error: ");
        });
    }

    @Test
    void aPreprocessedFileTakesMacrosAndLinksWithOthers() throws IOException {
        OutsideTool.named("clang-22");
        Path main = write("main.S", "#define TWICE(x) (2 * x)\n.globl main\nmain: r0 = #TWICE(N); jump bump");

        assertThat(hvx("run", main, "-DN=20", "--link", write("bump.s", ".globl bump\nbump: r0 = add(r0,#2); jumpr lr"))
                        .status())
                .isEqualTo(42);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1: jump 1b                   | --max-packets 50     | 2   | stopped at the limit of 50 packets
            r0 = memw(r0+#0)             | -s r0=0              | 139 | is a null pointer
            call abort                   | -x                   | 134 | the guest called abort
            .word 0x1e05e022             | --cpu v66            | 132 | needs v73, not v66
            r0 = frob(r1)                | -x                   | 2   | <-e>:1:
            nop                          | -s r99=1             | 2   | 'r99' is not a register
            nop                          | -s r0=0x100000000    | 2   | does not fit in 32 bits
            nop                          | -s v0.q=1            | 2   | 'v0.q' is not a register
            nop                          | -b a:999999999       | 2   | at most 256 MiB
            nop                          | -b a=ramp            | 2   | a pattern needs a count
            nop                          | -b a:2=1,2,3         | 2   | 3 values do not fit in 2 lanes
            nop                          | -b a=@absent         | 2   | absent: error: cannot read
            nop                          | -b a:1 -b a:1        | 2   | the name a is taken
            nop                          | -p out               | 2   | no buffer, variable or register
            nop                          | 5                    | 2   | a bare sequence takes no arguments
            nop                          | --allow-read absent  | 2   | not a folder
            nop                          | --max-packets 0      | 2   | at least 1
            f: nop                       | -f g                 | 2   | no function 'g'
            f: nop                       | -f f 1.5             | 2   | write 1.5f for a float
            f: nop                       | -f f --chek          | 2   | no such option
            .globl f, g; f: nop; g: nop  | -x                   | 2   | choose a function with -f: f, g
            """)
    void eachFailureHasItsStatusAndItsCause(String packets, String options, int status, String cause) {
        Invocation run = run("-e", packets, options);

        assertThat(run.err()).contains(cause).doesNotContain("Exception");
        assertThat(run.status()).isEqualTo(status);
        assertThat(run.out()).isEmpty();
    }

    @Test
    void progressWaitsTwoSecondsAndIsErased() {
        StringWriter terminal = new StringWriter();
        AtomicLong clock = new AtomicLong();

        try (ProgressLine progress = new ProgressLine(new PrintWriter(terminal), clock::get)) {
            progress.show(1_000_000);
            clock.set(TimeUnit.SECONDS.toNanos(3));
            progress.show(1_234_000_000);
        }

        assertThat(terminal).hasToString("\r\033[Khvx: 1,234 million packets in 3 s\r\033[K");
    }

    private static Invocation run(String flag, String packets, String options) {
        return hvx(Stream.concat(Stream.of("run", flag, packets), Stream.of(options.split(" +")))
                .toArray());
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }
}
