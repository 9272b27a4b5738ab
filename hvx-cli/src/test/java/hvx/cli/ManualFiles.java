package hvx.cli;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.testkit.OutsideTool;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Makes the files that the manual's examples name, as its reader would have them. Most hold the bundled example. */
record ManualFiles(Path root, Path folder) {
    private static final String PROGRAM = """
            .globl _start
            _start: call kernel
                    r6 = #93
                    trap0(#1)
            .type kernel,@function
            kernel: r0 = #0
                    jumpr r31
            """;

    /** The words, with each name of a file replaced by its path. */
    List<String> resolve(List<String> words) {
        List<String> resolved = new ArrayList<>();
        for (String word : words) {
            boolean isFile = word.matches("[\\w/]+\\.(c|ll|s|S|o|elf|so|a|html|json|svg)");
            resolved.add(isFile ? provide(word).toString() : word);
        }
        return resolved;
    }

    Path provide(String name) {
        Path file = folder.resolve(name);
        try {
            Files.createDirectories(file.getParent());
            if (!Files.exists(file)) {
                make(name, file);
            }
            return file;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private void make(String name, Path file) throws IOException {
        switch (name) {
            case "examples/add.c",
                    "examples/blend.c",
                    "examples/blend_draft.c",
                    "examples/blend_hvx.c",
                    "examples/floats.c" -> {
                OutsideTool.named("clang-22");
                Files.copy(root.resolve(name), file);
            }
            case "blend.o" -> hvx("compile", provide("examples/blend.c"), "-o", file);
            case "examples/add.ll", "kernel.ll" -> Files.copy(root.resolve("examples/add.ll"), file);
            case "aligned.ll" -> hvx("align", provide("kernel.ll"), "-o", file);
            case "add.o", "kernel.o", "ours.o" -> hvx("compile", provide("kernel.ll"), "-o", file);
            case "libadd.so" -> OutsideTool.named("ld.lld-22").run("-shared", provide("add.o"), "-o", file);
            case "libadd.a" -> OutsideTool.named("llvm-ar-22").run("rc", file, provide("add.o"));
            case "llc.o" -> OutsideTool.named("llc-22").run("-filetype=obj", provide("kernel.ll"), "-o", file);
            case "kernel.S" -> {
                OutsideTool.named("clang-22");
                Files.writeString(file, PROGRAM.replace("#0", "#(WIDTH)"));
            }
            case "hello.elf", "test.elf" -> {
                Path object = folder.resolve("program.o");
                hvx("asm", Files.writeString(folder.resolve("program.s"), PROGRAM), "-o", object);
                OutsideTool.named("ld.lld-22").run(object, "-o", file);
            }
            default -> {} // An output.
        }
    }

    private static void hvx(Object... arguments) {
        Invocation done = Invocation.hvx(arguments);
        assertThat(done.status()).as(done.err()).isZero();
    }
}
