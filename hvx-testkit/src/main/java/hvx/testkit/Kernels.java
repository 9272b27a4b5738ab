package hvx.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The sample kernels, in order of name. {@code hvx-testkit/regenerate} makes the IR of those written in C. */
public final class Kernels {
    private static final String ROOT = "hvx/testkit/kernels";
    private static final String SUFFIX = ".ll";

    private Kernels() {}

    /** Typical loops and straight-line code, as clang compiles them. */
    public static List<Kernel> align() {
        return in("align");
    }

    /** Small cases that an aligner or a back end easily gets wrong. */
    public static List<Kernel> hazards() {
        return in("hazards");
    }

    public static List<Kernel> all() {
        return Stream.concat(align().stream(), hazards().stream()).toList();
    }

    public static Kernel named(String name) {
        return all().stream()
                .filter(kernel -> kernel.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("no kernel is named " + name));
    }

    private static List<Kernel> in(String folder) {
        Path home = Path.of(URI.create(Kernels.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toString()));
        try {
            if (Files.isDirectory(home)) {
                return read(home.resolve(ROOT).resolve(folder));
            }
            try (FileSystem jar = FileSystems.newFileSystem(home)) {
                return read(jar.getPath(ROOT, folder));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<Kernel> read(Path folder) throws IOException {
        List<Kernel> kernels = new ArrayList<>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.sorted().toList()) {
                String name = String.valueOf(file.getFileName());
                if (name.endsWith(SUFFIX)) {
                    kernels.add(new Kernel(name.substring(0, name.length() - SUFFIX.length()), Files.readString(file)));
                }
            }
        }
        return List.copyOf(kernels);
    }
}
