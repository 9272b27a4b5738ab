package hvx.core.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How names are spelled. The IR holds them without quotes, but with their escapes as written. */
public final class IrNames {
    private static final Pattern ESCAPE = Pattern.compile("\\\\(\\\\|\\p{XDigit}{2})");

    private IrNames() {}

    static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    static boolean isNamePart(char c) {
        return (c >= 'a' && c <= 'z')
                || isDigit(c)
                || (c >= 'A' && c <= 'Z')
                || c == '.'
                || c == '_'
                || c == '-'
                || c == '$';
    }

    /** Whether the name is empty or all digits. */
    public static boolean isNumber(String name) {
        for (int index = 0; index < name.length(); index++) {
            if (!isDigit(name.charAt(index))) {
                return false;
            }
        }
        return true;
    }

    /** The name that stood between quotes. {@code %"7"} is not {@code %7}, so its first digit becomes an escape. */
    static String fromQuoted(String content) {
        return !content.isEmpty() && isNumber(content) ? "\\3" + content : content;
    }

    /** The name, in quotes where LLVM would write them. */
    public static String spell(String name) {
        boolean plain = !name.isEmpty() && (!isDigit(name.charAt(0)) || isNumber(name));
        for (int index = 0; plain && index < name.length(); index++) {
            plain = isNamePart(name.charAt(index)) && name.charAt(index) != '$';
        }
        return plain ? name : '"' + name + '"';
    }

    /** A string of IR text without its escapes. */
    public static String unescape(String text) {
        String bytes = new String(text.getBytes(UTF_8), ISO_8859_1);
        String plain = ESCAPE.matcher(bytes)
                .replaceAll(found -> Matcher.quoteReplacement(
                        found.group(1).equals("\\")
                                ? "\\"
                                : Character.toString(HexFormat.fromHexDigits(found.group(1)))));
        return new String(plain.getBytes(ISO_8859_1), UTF_8);
    }
}
