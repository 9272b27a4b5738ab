package hvx.cli.cc;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A private folder for the files of one link. It goes when closed, or when the JVM is interrupted. */
final class Scratch implements AutoCloseable {
    private final Path folder = Files.createTempDirectory("hvx-link");
    private final List<Path> files = new ArrayList<>();

    Scratch() throws IOException {
        folder.toFile().deleteOnExit();
    }

    /** A new name that ends as this one does, since linker scripts match the names of files. */
    String name(String like) {
        Path file = folder.resolve(
                files.size() + "-" + Path.of(like).getFileName().toString().replace('=', '_'));
        file.toFile().deleteOnExit();
        files.add(file);
        return file.toString();
    }

    String write(String like, byte[] bytes) throws IOException {
        return Files.write(Path.of(name(like)), bytes).toString();
    }

    @Override
    public void close() {
        files.forEach(file -> file.toFile().delete());
        folder.toFile().delete();
    }
}
