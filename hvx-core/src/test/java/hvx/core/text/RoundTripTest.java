package hvx.core.text;

import static hvx.core.text.Samples.read;
import static hvx.core.text.Samples.reprint;
import static org.assertj.core.api.Assertions.assertThat;

import hvx.core.print.IrPrinter;
import hvx.testkit.Kernel;
import hvx.testkit.OutsideTool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class RoundTripTest {
    @TempDir
    Path folder;

    @Test
    void everyFormPrintsAsItWasWritten() {
        assertThat(reprint(Samples.forms())).isEqualTo(Samples.forms());
    }

    @Test
    void llvmAcceptsTheForms() {
        assertThat(OutsideTool.named("opt-22").run("-disable-output", Samples.file("forms.ll")))
                .isEmpty();
    }

    @ParameterizedTest
    @MethodSource("hvx.testkit.Kernels#all")
    void aKernelPrintsAsItWasWritten(Kernel kernel) {
        assertThat(IrPrinter.print(read(kernel.ir()))).isEqualTo(kernel.ir());
        assertThat(code(reprint(kernel.ir()))).isEqualTo(code(kernel.ir()));
    }

    @Test
    void theWayAFileWasSavedChangesNothing() {
        String clean = Samples.forms();

        assertThat(List.of("\uFEFF" + clean, clean.replace("\n", "\r\n"), clean.replace('\n', '\r'), clean.strip()))
                .allSatisfy(saved -> assertThat(reprint(saved)).isEqualTo(clean));
    }

    @Test
    void layoutIsFree() {
        String text = "define\ti32 @f(i32){/* sum */add i32 %0,u0x10 ; größe\n%\"x\"=mul i32 %2,\n%2 ret i32 %x}";

        assertThat(reprint(text)).isEqualTo("""
                define\ti32 @f(i32 %0) {
                  %2 = add i32 %0, 16
                  %x = mul i32 %2, %2
                  ret i32 %x
                }
                """);
    }

    @ParameterizedTest
    @CsvSource({
        "features.c, -O0 -g",
        "features.c, -O2 -fvectorize",
        "features.c, -O3 -g -ffast-math -fno-discard-value-names",
        "features.cpp, -O0",
        "features.cpp, -O2 -g",
        "features.c, -O1 -flto=thin",
    })
    void clangsOutputCompilesToTheSameObject(String sample, String flags) throws IOException {
        Path ir = folder.resolve("module.ll");
        List<Object> arguments = new ArrayList<>(List.of(flags.split(" ")));
        arguments.addAll(List.of("--target=hexagon-unknown-linux-musl", "-mv68", "-mhvx", "-S", "-emit-llvm"));
        arguments.addAll(List.of(Samples.file(sample), "-o", ir));
        OutsideTool.named("clang-22").run(arguments.toArray());
        byte[] before = compile(ir);

        Files.writeString(ir, reprint(Files.readString(ir)));

        assertThat(ir).content().doesNotContain("; preds");
        assertThat(compile(ir)).isEqualTo(before);
    }

    private byte[] compile(Path ir) throws IOException {
        Path object = folder.resolve("module.o");
        OutsideTool.named("llc-22").run("-filetype=obj", ir, "-o", object);
        return Files.readAllBytes(object);
    }

    private static List<String> code(String text) {
        return text.lines().filter(line -> !line.isBlank()).toList();
    }
}
