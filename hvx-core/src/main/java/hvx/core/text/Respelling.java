package hvx.core.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import hvx.core.source.Characters;

/**
 * Rewrites what is not ASCII, outside strings and comments, as LLVM wants it: a no-break space becomes a space, and
 * {@code %größe} becomes {@code %"größe"}. Unchanged parts of a module are printed from this text, so {@code llc} reads
 * them too.
 */
final class Respelling {
    private final String text;
    private final StringBuilder out = new StringBuilder();
    private int at;

    private Respelling(String text) {
        this.text = text;
    }

    static String of(String text) {
        return isAscii(text) ? text : new Respelling(text).respell();
    }

    private String respell() {
        while (at < text.length()) {
            char first = text.charAt(at);
            if (first == '"' || first == ';') {
                copyThrough(first == '"' ? "\"" : "\n", at + 1);
            } else if (first == '/' && text.startsWith("/*", at)) {
                copyThrough("*/", at + 2);
            } else if (isInName(text.codePointAt(at)) && (first != '$' || follows("%@"))) {
                name();
            } else {
                out.append(first > '~' && Characters.isBlank(first) ? ' ' : first);
                at++;
            }
        }
        return out.toString();
    }

    private void copyThrough(String closer, int from) {
        int found = text.indexOf(closer, from);
        int end = found < 0 ? text.length() : found + closer.length();
        out.append(text, at, end);
        at = end;
    }

    private void name() {
        int start = at;
        boolean hasSigil = follows("%@$");
        while (at < text.length() && isInName(text.codePointAt(at))) {
            at += Character.charCount(text.codePointAt(at));
        }
        String name = text.substring(start, at);
        out.append(!isAscii(name) && (hasSigil || text.startsWith(":", at)) ? '"' + name + '"' : name);
    }

    private boolean follows(String sigils) {
        return at > 0 && sigils.indexOf(text.charAt(at - 1)) >= 0;
    }

    private static boolean isInName(int c) {
        return c > '~' ? Characters.isInWord(c) : IrNames.isNamePart((char) c);
    }

    private static boolean isAscii(String text) {
        return text.getBytes(UTF_8).length == text.length();
    }
}
