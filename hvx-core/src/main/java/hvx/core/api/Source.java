package hvx.core.api;

import static java.nio.charset.StandardCharsets.UTF_8;

/** A text input, with the name that messages give it. A leading byte-order mark is dropped. */
public record Source(String name, String text) {
    public Source {
        text = text.startsWith("\uFEFF") ? text.substring(1) : text;
    }

    public static Source of(String name, byte[] bytes) {
        return new Source(name, new String(bytes, UTF_8));
    }

    /** An error at a line and column, both counted from 1, that quotes the line. */
    public InputException error(int line, int column, String what) {
        String quoted = text.lines().skip(Math.max(0, line - 1)).findFirst().orElse("");
        return new InputException(new Location(name, line, column), what, quoted);
    }
}
