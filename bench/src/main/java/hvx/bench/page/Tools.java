package hvx.bench.page;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The programs that we are compared with, and the folder for their files. */
record Tools(Path folder) {
    static final String LLC = "llc-22";
    static final String CLANG = "clang-22";
    static final String LINKER = "ld.lld-22";
    static final String QEMU = "qemu-hexagon";
    static final String HVX = "./hvx";

    boolean has(String program) {
        return Arrays.stream(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
                .anyMatch(each -> Files.isExecutable(Path.of(each, program)));
    }

    /** Runs a command that must succeed, and returns its seconds from start to end. */
    double time(Object... command) {
        List<String> words = Arrays.stream(command).map(String::valueOf).toList();
        ProcessBuilder builder =
                new ProcessBuilder(words).redirectOutput(Redirect.DISCARD).redirectError(Redirect.INHERIT);
        builder.environment().put("HVX_JAVA_OPTS", "-Xmx1g");
        try {
            long start = System.nanoTime();
            if (builder.start().onExit().join().exitValue() != 0) {
                throw new IllegalStateException("failed: " + String.join(" ", words));
            }
            return (System.nanoTime() - start) / 1e9;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** Compiles for v66, the newest HVX that QEMU 7.2 runs, and returns the object's path. */
    Path llc(String ir, String... flags) throws IOException {
        Path object = folder.resolve("llc.o");
        List<Object> command = new ArrayList<>(List.of(LLC, "-O2", "-mtriple=hexagon", "-mcpu=hexagonv66"));
        command.addAll(List.of("-mattr=+hvxv66,+hvx-length128b", "-hexagon-small-data-threshold=0", "-filetype=obj"));
        command.addAll(List.of(flags));
        command.addAll(List.of(Files.writeString(folder.resolve("llc.ll"), ir), "-o", object));
        time(command.toArray());
        return object;
    }
}
