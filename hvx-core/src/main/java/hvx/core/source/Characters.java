package hvx.core.source;

import java.util.Locale;

/** What IR and assembly make of the characters that editors and web pages put in a text. */
public final class Characters {
    /** What decoding leaves of bytes that are not UTF-8. */
    public static final char UNDECODED = '\uFFFD';

    private Characters() {}

    /** The text with every line break as one line feed. */
    public static String withLineFeeds(String text) {
        return text.indexOf('\r') < 0 ? text : text.replace("\r\n", "\n").replace('\r', '\n');
    }

    /** Whether it shows as a space or as nothing, like a no-break space or the byte-order mark of a joined file. */
    public static boolean isBlank(int c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\u200B' || c == '\u2060' || c == '\uFEFF';
    }

    /** A letter, digit or accent of any script, or an underscore. Typographic dashes and quotes are none of these. */
    public static boolean isInWord(int c) {
        return Character.isUnicodeIdentifierPart(c) && !Character.isIdentifierIgnorable(c);
    }

    /** The error for a character that starts no token. It may not show, or may look like another. */
    public static String unexpected(int c) {
        if (c == UNDECODED || c == 0) {
            return "unexpected " + (c == 0 ? "NUL" : "byte") + "; this must be UTF-8 text, not UTF-16 or binary data";
        }
        String name = Character.getName(c);
        return String.format("unexpected character U+%04X", c)
                + (name == null ? "" : " (" + name.toLowerCase(Locale.ROOT) + ")");
    }
}
