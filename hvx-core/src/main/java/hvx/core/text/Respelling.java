package hvx.core.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Rewrites what is not ASCII, outside strings and comments, as LLVM wants it: a no-break space becomes a space, and
 * {@code %größe} becomes {@code %"größe"}. Unchanged parts of a module are printed from this text, so {@code llc} reads
 * them too.
 */
final class Respelling {
    private static final Pattern PIECE = Pattern.compile(
            "\"[^\"]*+\"?|;[^\\n]*+|/\\*.*?(?:\\*/|\\z)|([%@$]?)([-.$_\\p{L}\\p{M}\\p{Nd}]++)(:?)|([^\\p{ASCII}])",
            Pattern.DOTALL);

    private Respelling() {}

    static String of(String text) {
        return isAscii(text) ? text : PIECE.matcher(text).replaceAll(piece -> Matcher.quoteReplacement(respell(piece)));
    }

    private static String respell(MatchResult piece) {
        String sigil = piece.group(1);
        String name = piece.group(2);
        String colon = piece.group(3);
        String other = piece.group(4);
        if (name != null && !isAscii(name) && !(sigil + colon).isEmpty()) {
            return sigil + '"' + name + '"' + colon;
        }
        return other != null && Characters.isBlank(other.codePointAt(0)) ? " " : piece.group();
    }

    private static boolean isAscii(String text) {
        return text.getBytes(UTF_8).length == text.length();
    }
}
