package hvx.core.rules;

import java.util.ArrayList;
import java.util.List;

/** The words and signs of one side of a rule. */
final class Tokens {
    static final String END = "the end";

    private final List<String> all = new ArrayList<>();
    private int position;

    Tokens(String text) {
        for (int start = 0, end; start < text.length(); start = end) {
            end = start + 1;
            if (isInWord(text.charAt(start))) {
                while (end < text.length() && isInWord(text.charAt(end))) {
                    end++;
                }
            } else if (end < text.length() && Builtin.spelled(text.substring(start, end + 1)) != null) {
                end++;
            }
            if (text.charAt(start) != ' ') {
                all.add(text.substring(start, end));
            }
        }
    }

    String peek(int ahead) {
        return position + ahead < all.size() ? all.get(position + ahead) : END;
    }

    String next() {
        position++;
        return peek(-1);
    }

    /** Takes the token if it is the next. */
    boolean skips(String token) {
        boolean isNext = peek(0).equals(token);
        position += isNext ? 1 : 0;
        return isNext;
    }

    private static boolean isInWord(char letter) {
        return Character.isLetterOrDigit(letter) || "_.:#@".indexOf(letter) >= 0;
    }
}
