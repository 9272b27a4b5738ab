package hvx.cli;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.testkit.OutsideTool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In the commands, {@code ~} is the test's folder. */
class OverwritesTest {
    private static final String CC = "cc --no-server clang-22 --target=hexagon -mhvx ";
    private static final Map<String, String> FILES = Map.of(
            "k.ll", "define void @f(ptr %a) {\n  store i8 1, ptr %a\n  ret void\n}\n",
            "k.s", "f: jumpr r31\n",
            "k.c", "#include \"k.h\"\nint f(void) { return ONE; }\n",
            "k.h", "#define ONE 1\n",
            "data", "1234",
            "model", "split_access = 2\n");

    @TempDir
    Path folder;

    @BeforeEach
    void writeFiles() throws IOException {
        for (Map.Entry<String, String> file : FILES.entrySet()) {
            Files.writeString(folder.resolve(file.getKey()), file.getValue());
        }
        Files.createSymbolicLink(folder.resolve("soft"), folder.resolve("k.ll"));
        Files.createLink(folder.resolve("hard"), folder.resolve("k.ll"));
    }

    @ParameterizedTest
    @CsvSource({
        "compile ~/k.ll -o ~/k.ll, the input",
        "align ~/k.ll --output=~/./k.ll, the input",
        "lower ~/soft -o ~/k.ll, the input",
        "analyze ~/k.ll --json -o ~/hard, the input",
        "asm ~/k.s -o ~/k.s, the input",
        "disasm ~/data -o ~/data, the input",
        "sweep ~/k.ll a:4 --object ~/k.s -o ~/k.s, the input",
        "run ~/k.ll a:4=@~/data --save a=~/data, the input",
        "run ~/k.ll a:4 --link ~/k.s --save a=~/k.s, the input",
        "profile ~/k.ll a:4 --parameters ~/model --json ~/model, the input",
        "profile ~/k.ll a:4 --json ~/new --html ~/./new, another",
        "compile ~/k.c -o ~/k.h, a source file",
        CC + "-c ~/k.c -o ~/k.c, the input",
        CC + "-E ~/k.c -o ~/k.c, the input",
        CC + "~/k.c -o ~/k.c, the input",
        CC + "-c ~/k.c -o ~/k.h, a source file"
    })
    void aCommandThatWouldLoseAFileIsRefused(String command, String lost) {
        Invocation run = hvx(command);

        assertThat(run.err()).contains("would replace " + lost);
        assertThat(run.status()).isEqualTo(Main.BAD_INPUT);
        FILES.forEach((name, text) -> assertThat(folder.resolve(name)).hasContent(text));
    }

    @ParameterizedTest
    @CsvSource({
        "compile ~/k.ll -o ~/out, rw-------",
        "asm ~/k.s -o ~/out, rwxrwxrwx",
        "run ~/k.ll a:4 --save a=~/out, r--r-----",
        CC + "-c ~/k.c -o ~/out, rw-r-----"
    })
    void aReplacedFileKeepsItsMode(String command, String mode) throws IOException {
        Path output = Files.createFile(folder.resolve("out"));
        Files.setPosixFilePermissions(output, PosixFilePermissions.fromString(mode));

        assertThat(hvx(command).status()).isZero();
        assertThat(output).isNotEmptyFile();
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(output)))
                .isEqualTo(mode);
    }

    private Invocation hvx(String command) {
        if (command.startsWith(CC)) {
            OutsideTool.named("clang-22");
        }
        return Invocation.hvx(Arrays.stream(command.split(" "))
                .map(word -> word.replace("~", folder.toString()))
                .toArray());
    }
}
