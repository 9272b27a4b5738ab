package hvx.testkit;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One test of a file: its text, and its directives. A directive is a comment from the start of a line, such as
 * {@code ; count: 2 valign} or {@code // expect: r0 = 1}. A file is one case, unless it has {@code case} directives.
 * Each of those starts a case, and the directives above the first hold for all.
 */
public final class FileCase {
    private static final Pattern DIRECTIVE = Pattern.compile("^(?:;|//) ([a-z][a-z-]*):(?: (.*))?$", Pattern.MULTILINE);
    private static final Pattern CASE = Pattern.compile("^(?=(;|//) case: )", Pattern.MULTILINE);

    /** A directive, and the text that follows its line. */
    public record Directive(String name, String value, String below) {}

    private final String name;
    private final String text;
    private final List<Directive> directives;
    private final Set<String> read = new HashSet<>(Set.of("case"));

    private FileCase(String name, String header, String text) {
        this.name = name;
        this.text = text;
        this.directives = Stream.concat(parsed(header), parsed(text)).toList();
    }

    public static List<FileCase> parse(String file, String text) {
        String[] parts = CASE.split("\n" + text.replace("\r", ""), -1);
        if (parts.length == 1) {
            return List.of(new FileCase(file, "", parts[0].substring(1)));
        }
        return Arrays.stream(parts)
                .skip(1)
                .map(part -> new FileCase(
                        file + ": " + parsed(part).findFirst().orElseThrow().value(), parts[0], part))
                .toList();
    }

    public String name() {
        return name;
    }

    /** The text, directives included. */
    public String text() {
        return text;
    }

    public List<Directive> directives(String name) {
        read.add(name);
        return directives.stream().filter(each -> each.name().equals(name)).toList();
    }

    /** The values of all directives of this name. */
    public List<String> all(String name) {
        return directives(name).stream().map(Directive::value).toList();
    }

    /** The value of a directive that may stand once. */
    public Optional<String> one(String name) {
        assertTrue(all(name).size() <= 1, () -> "'" + name + "' stands more than once");
        return all(name).stream().findFirst();
    }

    List<String> unread() {
        return directives.stream()
                .map(Directive::name)
                .filter(each -> !read.contains(each))
                .toList();
    }

    private static Stream<Directive> parsed(String text) {
        return DIRECTIVE
                .matcher(text)
                .results()
                .map(found -> new Directive(
                        found.group(1), Optional.ofNullable(found.group(2)).orElse(""), text.substring(found.end())));
    }
}
