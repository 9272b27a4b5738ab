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
import java.util.Map;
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

    /** Generic vector code that needs lowering: division, matrices, shuffles and odd widths. */
    public static List<Kernel> lower() {
        return in("lower");
    }

    /** Image and network kernels in plain C, written with no thought of HVX. Their IR is scalar. */
    public static List<Kernel> plain() {
        return in("plain");
    }

    /** Those whose IR has vectors. */
    public static List<Kernel> all() {
        return Stream.of(align(), hazards(), lower()).flatMap(List::stream).toList();
    }

    public static Kernel named(String name) {
        return all().stream()
                .filter(kernel -> kernel.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("no kernel is named " + name));
    }

    private static synchronized List<Kernel> in(String folder) {
        URI header = URI.create(String.valueOf(Kernels.class.getResource("/" + ROOT + "/kernel.h")));
        try {
            if (header.getScheme().equals("file")) {
                return read(Path.of(header).resolveSibling(folder));
            }
            try (FileSystem jar = FileSystems.newFileSystem(header, Map.of())) {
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
