package hvx.core.text;

import static hvx.core.text.IrNames.isDigit;
import static hvx.core.text.IrNames.isNamePart;

import hvx.core.api.InputException;
import hvx.core.api.Source;
import hvx.core.ir.TextRange;
import hvx.core.source.Characters;
import hvx.core.source.Lines;

/** A cursor over the tokens of one span of the text at a time. It allocates only when asked for a token's text. */
final class IrLexer {
    private static final int LONGEST_QUOTE = 40;

    private final Source source;
    private final String text;
    private final char[] characters;
    private final Lines lines;
    private int limit;
    private IrToken token = IrToken.END;
    private int start;
    private int end;
    private int previousEnd;

    IrLexer(Source source) {
        this.source = source;
        this.text = source.text();
        this.characters = text.toCharArray();
        this.lines = new Lines(text);
    }

    /** Goes to the first token of the span; {@link IrToken#END} follows its last. */
    void enter(TextRange span) {
        limit = span.end();
        end = span.start();
        advance();
    }

    /** What is left of the span, from this token on. */
    TextRange rest() {
        return new TextRange(start, limit);
    }

    Lines lines() {
        return lines;
    }

    IrToken token() {
        return token;
    }

    int start() {
        return start;
    }

    /** Where the token before this one ended. */
    int previousEnd() {
        return previousEnd;
    }

    String text() {
        return text.substring(start, end);
    }

    /** With one space for each run of blanks and comments, so that what is kept as text can be read again simply. */
    String text(int from, int to) {
        StringBuilder plain = new StringBuilder(to - from);
        int at = from;
        while (at < to) {
            int next = skipBlanks(at);
            if (next > at) {
                plain.append(' ');
            } else {
                next = characters[at] == '"' ? endOfString(at) : at + 1;
                plain.append(characters, at, next - at);
            }
            at = next;
        }
        return plain.toString();
    }

    /** The text from an offset to the end of the last token taken. */
    String textSince(int from) {
        return from < previousEnd ? text(from, previousEnd) : "";
    }

    /** The character of a punctuation token; a blank for any other. */
    char punctuation() {
        return token == IrToken.PUNCTUATION ? characters[start] : ' ';
    }

    boolean at(IrToken kind) {
        return token == kind;
    }

    boolean at(char punctuation) {
        return punctuation() == punctuation;
    }

    boolean at(String spelling) {
        return end - start == spelling.length() && text.startsWith(spelling, start);
    }

    /** Whether this is a token of the kind whose sigil is followed by a digit. */
    boolean atNumbered(IrToken kind) {
        return token == kind && isDigit(charAt(start + 1));
    }

    /** The first character of the next token, without going there. */
    char peek() {
        return charAt(skipBlanks(end));
    }

    boolean accept(char punctuation) {
        return advanceIf(at(punctuation));
    }

    boolean accept(String word) {
        return advanceIf(at(word));
    }

    void expect(char punctuation) {
        if (!accept(punctuation)) {
            throw expected("'" + punctuation + "'");
        }
    }

    void expect(String word) {
        if (!accept(word)) {
            throw expected("'" + word + "'");
        }
    }

    void require(IrToken kind, String description) {
        if (token != kind) {
            throw expected(description);
        }
    }

    /** Takes a name, label or string, and returns it without its sigil, colon and quotes. */
    String take(IrToken kind, String description) {
        require(kind, description);
        int from = kind == IrToken.LABEL || kind == IrToken.STRING || kind == IrToken.WORD ? start : start + 1;
        int to = kind == IrToken.LABEL ? end - 1 : end;
        advance();
        if (characters[from] != '"') {
            return text.substring(from, to);
        }
        String content = text.substring(from + 1, to - 1);
        return kind == IrToken.STRING ? content : IrNames.fromQuoted(content);
    }

    String takeString() {
        return take(IrToken.STRING, "a string");
    }

    long takeCount(String description, long least, long most) {
        require(IrToken.NUMBER, description);
        long count = 0;
        for (int index = start; index < end && count <= most; index++) {
            if (!isDigit(characters[index])) {
                throw expected(description);
            }
            count = 10 * count + (characters[index] - '0');
        }
        if (count < least || count > most) {
            throw error(description + " must be from " + least + " to " + most
                    + (count > most ? ", which is the limit" : ""));
        }
        advance();
        return count;
    }

    /** Steps through a list whose opening bracket is taken: says if an element follows, or else takes the closer. */
    boolean hasElement(char closer, boolean first) {
        if (accept(closer)) {
            return false;
        } else if (!first && !accept(',')) {
            throw expected("',' or '" + closer + "'");
        }
        return true;
    }

    InputException expected(String description) {
        if (token == IrToken.END) {
            String hint = limit == characters.length ? "the file ends here; is it truncated?" : "found nothing more";
            return errorAt(previousEnd, "expected " + description + ", but " + hint);
        }
        return error("expected " + description + ", but found " + quote());
    }

    InputException error(String what) {
        return errorAt(start, what);
    }

    InputException errorAt(int offset, String what) {
        int line = lines.lineOf(offset);
        return source.error(line, lines.column(line, offset), what);
    }

    /** This token, for a message. */
    String quote() {
        String shown = text.substring(start, Math.min(end, start + LONGEST_QUOTE))
                .lines()
                .findFirst()
                .orElse("");
        return "'" + shown + (shown.length() < end - start ? "...'" : "'");
    }

    void advance() {
        previousEnd = end;
        start = skipBlanks(end);
        end = start;
        token = start < limit ? scan(characters[start]) : IrToken.END;
    }

    private boolean advanceIf(boolean condition) {
        if (condition) {
            advance();
        }
        return condition;
    }

    private IrToken scan(char first) {
        if (isNamePart(first) && first != '$') {
            return scanWord(first);
        }
        end = start + 1;
        return switch (first) {
            case '%' -> scanName(IrToken.LOCAL);
            case '@' -> scanName(IrToken.GLOBAL);
            case '$' -> orLabel(scanName(IrToken.COMDAT));
            case '#' -> scanName(IrToken.HASH);
            case '^' -> scanName(IrToken.SUMMARY);
            case '!' -> charAt(end) == '"' ? IrToken.PUNCTUATION : scanName(IrToken.METADATA);
            case '+' -> isDigit(charAt(end)) ? scanWord(first) : IrToken.PUNCTUATION;
            case '"' -> {
                end = endOfString(start);
                yield orLabel(IrToken.STRING);
            }
            default -> {
                if (first < ' ' || first > '~') {
                    throw error(Characters.unexpected(text.codePointAt(start)));
                }
                yield IrToken.PUNCTUATION;
            }
        };
    }

    private IrToken scanWord(char first) {
        end = endOfName(start + 1);
        boolean number = isDigit(first) || first == '-' || first == '+';
        if (number && charAt(end) == '+' && Character.toLowerCase(characters[end - 1]) == 'e') {
            end = endOfName(end + 1);
        }
        return orLabel(number ? IrToken.NUMBER : IrToken.WORD);
    }

    private IrToken scanName(IrToken kind) {
        end = charAt(end) == '"' ? endOfString(end) : endOfName(end);
        return end == start + 1 ? IrToken.PUNCTUATION : kind;
    }

    private IrToken orLabel(IrToken otherwise) {
        if (charAt(end) != ':') {
            return otherwise;
        }
        end++;
        return IrToken.LABEL;
    }

    private int endOfName(int from) {
        int at = from;
        while (at < limit && isNamePart(characters[at])) {
            at++;
        }
        return at;
    }

    private int endOfString(int quote) {
        for (int at = quote + 1; at < limit; at++) {
            if (characters[at] == '"') {
                return at + 1;
            } else if (characters[at] == Characters.UNDECODED) {
                throw errorAt(at, "this string is not UTF-8; write such bytes as escapes, like \\E9");
            }
        }
        throw errorAt(quote, "this string is never closed; is the file truncated, or a quote missing before it?");
    }

    private int skipBlanks(int from) {
        int at = from;
        while (at < limit) {
            char c = characters[at];
            if (c == ' ' || c == '\n' || c == '\t') {
                at++;
            } else if (c == ';') {
                at = endOfComment(at, "\n");
            } else if (c == '/' && charAt(at + 1) == '*') {
                at = endOfComment(at + 2, "*/");
            } else {
                return at;
            }
        }
        return limit;
    }

    private int endOfComment(int from, String closer) {
        int found = text.indexOf(closer, from);
        if (found < 0) {
            throw errorAt(from, "this comment is never closed");
        }
        return found + closer.length();
    }

    private char charAt(int offset) {
        return offset < limit ? characters[offset] : ' ';
    }
}
