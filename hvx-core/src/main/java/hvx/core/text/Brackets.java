package hvx.core.text;

/** Steps over bracketed text. The outline does so for the whole file, which bounds the recursion of every reader. */
final class Brackets {
    static final int DEEPEST = 100;

    private Brackets() {}

    /** Takes one token or, at an opening bracket, all up to its partner. */
    static void skip(IrLexer in) {
        skip(in, 0);
    }

    private static void skip(IrLexer in, int depth) {
        char opener = in.punctuation();
        int start = in.start();
        if (isCloser(opener)) {
            throw in.error("this '" + opener + "' closes nothing");
        }
        in.advance();
        char closer = closerOf(opener);
        if (closer == ' ') {
            return;
        } else if (depth == DEEPEST) {
            throw in.errorAt(start, "brackets nest more than " + DEEPEST + " deep here, which is the limit");
        }
        while (!in.accept(closer)) {
            if (in.at(IrToken.END) || isCloser(in.punctuation())) {
                int line = in.lines().lineOf(start);
                throw in.expected("'" + closer + "' to close the '" + opener + "' of line " + line);
            } else if (in.at(IrToken.PUNCTUATION)) {
                skip(in, depth + 1);
            } else {
                in.advance();
            }
        }
    }

    private static char closerOf(char opener) {
        return switch (opener) {
            case '(' -> ')';
            case '[' -> ']';
            case '{' -> '}';
            case '<' -> '>';
            default -> ' ';
        };
    }

    private static boolean isCloser(char c) {
        return c == ')' || c == ']' || c == '}' || c == '>';
    }
}
