package hvx.core.asm.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;

/** Reads quoted text, with C's escapes. */
public final class StringLiteral {
    private static final String ESCAPES = "abfnrtv";
    private static final String ESCAPED = "\007\b\f\n\r\t\013";

    private StringLiteral() {}

    public static byte[] bytes(AsmToken quoted) {
        return decode(quoted.text().substring(1, quoted.text().length() - 1));
    }

    public static String text(AsmToken quoted) {
        return new String(bytes(quoted), UTF_8);
    }

    static String unescape(String body) {
        return new String(decode(body), UTF_8);
    }

    private static byte[] decode(String body) {
        byte[] source = body.getBytes(UTF_8);
        ByteArrayOutputStream decoded = new ByteArrayOutputStream();
        int at = 0;
        while (at < source.length) {
            if (source[at] == '\\' && at + 1 < source.length) {
                at = decodeEscape(source, at + 1, decoded);
            } else {
                decoded.write(source[at++]);
            }
        }
        return decoded.toByteArray();
    }

    /** Decodes what follows a backslash, and returns where it ends. */
    private static int decodeEscape(byte[] source, int start, ByteArrayOutputStream decoded) {
        int radix = source[start] == 'x' ? 16 : 8;
        int first = radix == 16 ? start + 1 : start;
        int limit = radix == 16 ? source.length : Math.min(source.length, first + 3);
        int end = first;
        int value = 0;
        for (; end < limit && Character.digit(source[end], radix) >= 0; end++) {
            value = value * radix + Character.digit(source[end], radix);
        }
        int named = ESCAPES.indexOf(source[start]);
        decoded.write(end > first ? value : named >= 0 ? ESCAPED.charAt(named) : source[start]);
        return Math.max(end, start + 1);
    }
}
