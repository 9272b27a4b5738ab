package hvx.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a test harness gives {@code run} and {@code verify}, and gets back. */
class HarnessFilesTest {
    private static final String RUN = "run idle.s ";

    @TempDir
    Path folder;

    private Workspace work() throws IOException {
        Workspace work = new Workspace(folder);
        work.write("idle.s", ".globl idle\nidle: r0 = memub(r0+#0); jumpr r31");
        return work;
    }

    private void array(int version, String type, String order, String shape, String data) throws IOException {
        String header = "{'descr': %s, 'fortran_order': %s, 'shape': %s, }".formatted(type, order, shape);
        header += " ".repeat((version == 1 ? 117 : 115) - header.length()) + "\n";
        String start =
                "\u0093NUMPY" + (char) version + "\0" + (char) header.length() + (version == 1 ? "\0" : "\0\0\0");
        Files.writeString(
                folder.resolve("in.npy"),
                start + header + new String(HexFormat.of().parseHex(data), ISO_8859_1),
                ISO_8859_1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            1; '<i2'; False; (2,);      0100feff;         x.h = 1 -2
            2; '>u2'; False; (1, 2);    01000002;         x.uh = 256 2
            3; '>f4'; False; ();        3fc00000;         x.sf = 1.5
            1; '|i1'; True;  (2, 3);    010402050306;     x.b = 1 2 3 4 5 6
            1; '|u1'; True;  (2, 2, 2); 0004020601050307; x.ub = 0 1 2 3 4 5 6 7
            1; '|b1'; False; (2L,);     0100;             x.ub = 1 0
            """)
    void anArrayGivesItsTypeAndCount(int version, String type, String order, String shape, String data, String lanes)
            throws IOException {
        array(version, type, order, shape, data);

        assertThat(work().hvx(RUN + "x=@in.npy -p x")).isEqualTo(new Invocation(0, lanes + "\n", ""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            1; '<i2';  (2,);         01000200;   x.w;   holds lanes of type .h, not .w
            1; '<i2';  (2,);         01000200;   x:1;   has 2 lanes, and 1 are needed
            1; '<i2';  (1, 2);       01000200;   x:2x1; shape is [1, 2], not [2, 1]
            1; '<i2';  (2,);         010002;     x;     is damaged: it has 3 bytes
            1; '<i2';  (2,);         0100020003; x;     is damaged: it has 5 bytes
            1; '<i2';  (-2,);        01000200;   x;     no valid 'shape'
            1; '<i2';  (65536, 65536); 00;       x;     is damaged
            4; '<i2';  (2,);         01000200;   x;     format version 4
            1; '|O';   (1,);         00;         x;     holds '|O'
            1; [('a')]; (1,);        00;         x;     holds structures
            """)
    void aBadArrayIsRefusedAndNothingIsWritten(
            int version, String type, String shape, String data, String buffer, String error) throws IOException {
        array(version, type, "False", shape, data);
        Path kept = work().write("out.npy", "kept");

        Invocation run = work().hvx(RUN + buffer + "=@in.npy --save x=out.npy");

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains(error);
        assertThat(kept).hasContent("kept");
    }

    @Test
    void aSavedArrayIsWhatNumpyWrites() throws IOException {
        array(1, "'<i2'", "False", "(2, 1)", "0100feff");

        work().hvx(RUN + "x=@in.npy -b y.h:2x1=1,-2 --save x=x.npy --save y=y.npy");

        assertThat(folder.resolve("x.npy")).hasSameBinaryContentAs(folder.resolve("in.npy"));
        assertThat(folder.resolve("y.npy")).hasSameBinaryContentAs(folder.resolve("in.npy"));
    }

    @Test
    void aRunWritesItsValuesOrItsFaultAsJson() throws IOException {
        Invocation run = work().hvx(RUN + "x=7 -b y.sf=0.5,nan -p y --json");
        work().hvx(RUN + "4 --json fault.json");

        assertThat(new ObjectMapper().readTree(run.out())).isEqualTo(new ObjectMapper().readTree("""
                {"version": 1, "outcome": "returned", "status": 0, "packets": 2, "missing": [], "result": 7,
                 "values": {"y": {"type": "sf", "shape": [2], "lanes": [0.5, "NaN"]}}}"""));
        assertThat(work().json("fault.json").toString())
                .contains("\"outcome\":\"fault\",\"status\":139", "touches unmapped memory", "\"address\":4}");
    }

    /** Both sides are the same function of IR, but for one line. The pointer is 126 bytes into a block. */
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            %p = getelementptr i8, ptr %in, i32 130~%v = load i8, ptr %p;  ;                   different
            %p = getelementptr i8, ptr %in, i32 130~%v = load i8, ptr %p;  --padding in=127;   same
            %p = getelementptr i8, ptr %in, i32 130~%v = load i8, ptr %p;  --padding 127;      same
            %p = getelementptr i8, ptr %in, i32 130~%v = load i8, ptr %p;  --padding in=126;   different
            %p = getelementptr i8, ptr %in, i32 130~%v = load i8, ptr %p;  --padding tmp=127;  different
            %p = getelementptr i8, ptr %in, i32 -127~%v = load i8, ptr %p; --padding in=127:0;  same
            %p = getelementptr i8, ptr %in, i32 -127~%v = load i8, ptr %p; --padding in=999;   different
            %p = getelementptr i8, ptr %in, i32 4~store i8 0, ptr %p;      --padding in=128;   different
            store i64 1, ptr %tmp;                                         ;                   different
            store i64 1, ptr %tmp;                                         --scratch tmp;      same
            store i64 1, ptr %tmp;                                         --scratch tmp=8;    same
            store i64 1, ptr %tmp;                                         --scratch tmp=7;    different
            """)
    void paddingMayBeReadAndScratchWritten(String extra, @Nullable String flags, String outcome) throws IOException {
        String function = "define i32 @f(ptr %in, ptr %tmp) {\nEXTRA\n%x = load i32, ptr %in, align 1\nret i32 %x\n}";

        assertThat(verdict(
                        function.replace("EXTRA", ""),
                        function.replace("EXTRA", extra.replace('~', '\n')),
                        "--argument in=126 " + Objects.toString(flags, "")))
                .isEqualTo(outcome);
    }

    /** The result lies between 2 and 4, and the candidate's is three steps of 2^-22 further. */
    @ParameterizedTest
    @CsvSource({
        "--ulps 3, same",
        "--ulps 2, different",
        "--atol 7.2e-7, same",
        "--atol 7e-7, different",
        "--rtol 3.6e-7, same",
        "--rtol 1.7e-7, different",
        "--ulps 2 --atol 2.4e-7, same"
    })
    void eachToleranceAllowsWhatItSays(String flags, String outcome) throws IOException {
        String function = """
                define float @f(i8 %n) {
                  %x = uitofp i8 %n to float
                  %part = fmul float %x, 0.00390625
                  %sum = fadd float %part, 2.0
                  LAST
                }""";

        assertThat(verdict(
                        function.replace("LAST", "ret float %sum"),
                        function.replace("LAST", "%off = fadd float %sum, 0x3EA8000000000000\nret float %off"),
                        flags))
                .isEqualTo(outcome);
    }

    private String verdict(String reference, String candidate, String flags) throws IOException {
        Workspace work = work();
        work.write("reference.ll", reference);
        work.write("candidate.ll", candidate);
        Invocation run = work.hvx("verify reference.ll candidate.ll --json found.json --trials 10 " + flags);
        JsonNode found = work.json("found.json");
        assertThat(found.get("status").asInt()).isEqualTo(run.status());
        return found.at("/functions/0/outcome").asText();
    }
}
