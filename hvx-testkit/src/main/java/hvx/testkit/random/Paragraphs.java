package hvx.testkit.random;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Stream;

/** Reads a generator's table, whose entries have empty lines between them. */
public final class Paragraphs {
    private Paragraphs() {}

    /** The entries of a resource beside a class. A paragraph that starts with {@code //} is a comment. */
    public static List<String> of(Class<?> owner, String name) {
        try (InputStream stream = owner.getResourceAsStream(name)) {
            return Stream.of(new String(stream.readAllBytes(), UTF_8).split("\n\n"))
                    .map(String::strip)
                    .filter(paragraph -> !paragraph.startsWith("//"))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
