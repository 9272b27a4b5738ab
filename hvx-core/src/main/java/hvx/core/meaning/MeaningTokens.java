package hvx.core.meaning;

import java.util.List;

/** Steps through the words, numbers and signs of a text. */
final class MeaningTokens {
    private static final List<String> TWO_SIGNS =
            List.of("<<", ">>", "<=", ">=", "==", "!=", "+=", "-=", "&=", "|=", "^=");

    private final String text;
    private int start;
    private String token = "";

    MeaningTokens(String text) {
        this.text = text;
        next();
    }

    String peek() {
        return token;
    }

    /** The text from the next token on. */
    String rest() {
        return text.substring(start);
    }

    String next() {
        String taken = token;
        start += taken.length();
        while (start < text.length() && text.charAt(start) == ' ') {
            start++;
        }
        int end = start;
        while (end < text.length() && (Character.isLetterOrDigit(text.charAt(end)) || text.charAt(end) == '#')) {
            end++;
        }
        if (end == start && end < text.length()) {
            end += end + 2 <= text.length() && TWO_SIGNS.contains(text.substring(end, end + 2)) ? 2 : 1;
        }
        token = text.substring(start, end);
        return taken;
    }

    boolean accept(String wanted) {
        boolean isNext = token.equals(wanted);
        if (isNext) {
            next();
        }
        return isNext;
    }

    void expect(String wanted) {
        if (!accept(wanted)) {
            throw new IllegalArgumentException("expected '" + wanted + "' before '" + rest() + "'");
        }
    }
}
