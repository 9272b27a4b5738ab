package hvx.cli;

import static hvx.cli.Invocation.hvx;
import static org.assertj.core.api.Assertions.assertThat;

import hvx.testkit.Kernels;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VerifyCommandTest {
    private static final String NEXT = "define i32 @next(i32 %n) {\n%r = add i32 %n, 1\nret i32 %r\n}\n";

    @TempDir
    Path folder;

    private Path input;

    @BeforeEach
    void writeInput() throws IOException {
        input = write("it's next.ll", NEXT);
    }

    @Test
    void theDefaultCandidateIsTheAlignersOutput() {
        Invocation run = Invocation.withInput(Kernels.named("add_u8").ir(), "verify", "-", "--always", "--trials=30");

        assertThat(run.status()).as(run.out()).isZero();
        assertThat(run.out()).startsWith("@kernel: same").contains("vector loops");
    }

    @Test
    void aCandidateIsIrAssemblyOrAnObject() throws IOException {
        Path assembly = write("next.s", "next: { r0 = add(r0,#1); jumpr r31 }\n");
        hvx("asm", assembly, "-o", folder.resolve("next.o"));

        assertThat(hvx("verify", input, input).status()).isZero();
        assertThat(hvx("verify", input, assembly).status()).isZero();
        assertThat(hvx("verify", input, folder.resolve("next.o")).status()).isZero();
    }

    @Test
    void aDifferenceComesWithACommandThatRepeatsIt() throws IOException {
        Path wrong = write("wrong.ll", NEXT.replace("add", "or"));

        Invocation run = hvx("verify", input, wrong, "--seed", 7);

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.out())
                .endsWith("to repeat: hvx verify --function=next '%s/it'\\''s next.ll' %s --seed 7\n"
                        .formatted(folder, wrong));
        assertThat(hvx("verify", "--function=next", input, wrong, "--seed", 7)).isEqualTo(run);
        assertThat(hvx("verify", input, wrong, "--argument", "n=0..0x100:2").status())
                .isZero();
    }

    @Test
    void whatCannotBeRunIsUndecided() throws IOException {
        assertThat(hvx("verify", input, write("next.s", "next: jump next\n"), "--max-steps=100")
                        .status())
                .isEqualTo(3);
    }

    @ParameterizedTest
    @CsvSource({
        "--argument=n, is not a bound",
        "--argument=n=9..1, no number lies",
        "--argument=m=1, there are: %n",
        "--trials=0, must be positive",
        "--tolerance=-1, zero or more",
        "--function=other, there are: @next",
        "absent.o, no such file"
    })
    void badUsageIsExplained(String word, String message) {
        Invocation run = hvx("verify", input, word);

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("error: ", message);
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }
}
