package hvx.core.asm.syntax;

import hvx.core.api.InputException;
import hvx.core.asm.syntax.AsmToken.Kind;
import hvx.core.source.Characters;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A cursor over the tokens of assembly text. Comments and line markers never reach its user. */
public final class AsmLexer {
    private static final Set<String> PAIRS = Set.of("##", "<<", ">>", "==", "!=", "<=", ">=", "&&", "||");
    private static final Pattern LINE_MARKER = Pattern.compile("#(?:line)? *(\\d{1,9}) +\"(.*)\".*");
    private static final Pattern PREPROCESSOR_LINE =
            Pattern.compile("#\\s*(define\\s+\\w|include\\s*[<\"]|ifn?def\\s+\\w+\\s*$)|#if\\b");

    private final SourceMap source;
    private final String text;

    /** The tokens that come before the rest of the text, the next one last. */
    private final List<AsmToken> ahead = new ArrayList<>();

    private int at;
    private boolean startsLine = true;

    public AsmLexer(SourceMap source) {
        this.source = source;
        this.text = source.text();
    }

    public AsmToken peek() {
        return peek(0);
    }

    public AsmToken peek(int distance) {
        while (ahead.size() <= distance) {
            ahead.add(0, scan());
        }
        return ahead.get(ahead.size() - 1 - distance);
    }

    public AsmToken next() {
        return ahead.isEmpty() ? scan() : ahead.remove(ahead.size() - 1);
    }

    /** Makes these the next tokens. */
    public void insert(List<AsmToken> tokens) {
        for (int i = tokens.size() - 1; i >= 0; i--) {
            ahead.add(tokens.get(i));
        }
    }

    public boolean accept(String punctuation) {
        boolean found = peek().is(punctuation);
        if (found) {
            next();
        }
        return found;
    }

    public void expect(String punctuation) {
        if (!accept(punctuation)) {
            throw expected("'" + punctuation + "'");
        }
    }

    public AsmToken expect(Kind kind, String what) {
        if (peek().kind() != kind) {
            throw expected(what);
        }
        return next();
    }

    /** A symbol's or a section's name, which may be quoted. */
    public String name() {
        if (peek().kind() == Kind.STRING) {
            return StringLiteral.text(next());
        }
        return expect(Kind.WORD, "a name").text();
    }

    /** The {@code function} of {@code @function}, {@code %FUNCTION} and the like. */
    public String typeName() {
        if (peek().is("@") || peek().is("%") || peek().is("#")) {
            next();
        }
        return name().toLowerCase(Locale.ROOT);
    }

    public List<AsmToken> restOfStatement() {
        List<AsmToken> rest = new ArrayList<>();
        while (!peek().endsStatement()) {
            rest.add(next());
        }
        return rest;
    }

    public InputException expected(String what) {
        return error(peek(), "expected " + what + ", found " + peek().describe());
    }

    public InputException error(AsmToken token, String what) {
        return source.error(token, what);
    }

    private AsmToken scan() {
        skipBlanks();
        int start = at;
        if (at == text.length()) {
            return new AsmToken(Kind.END, "", at);
        }
        int first = text.codePointAt(at);
        at += Character.charCount(first);
        startsLine = first == '\n';
        Kind kind = Kind.PUNCTUATION;
        if (first == '\n' || first == ';') {
            kind = Kind.SEPARATOR;
        } else if (first == '"' || first == '\'') {
            kind = first == '"' ? Kind.STRING : Kind.NUMBER;
            skipQuoted(first);
        } else if (isInName(first)) {
            kind = first >= '0' && first <= '9' ? Kind.NUMBER : Kind.WORD;
            skipName(kind);
        } else if (first < ' ' || first > '~') {
            throw errorAt(start, Characters.unexpected(first));
        } else if (at < text.length() && PAIRS.contains(text.substring(start, at + 1))) {
            at++;
        }
        return new AsmToken(kind, text.substring(start, at), start);
    }

    private static boolean isInName(int c) {
        return c == '.' || c == '$' || Characters.isInWord(c);
    }

    private void skipName(Kind kind) {
        while (at < text.length() && isInName(text.codePointAt(at)) && (kind == Kind.WORD || text.charAt(at) != '.')) {
            at += Character.charCount(text.codePointAt(at));
        }
    }

    private void skipQuoted(int quote) {
        int start = at - 1;
        while (at < text.length() && text.charAt(at) != quote && text.charAt(at) != '\n') {
            if (text.charAt(at) == Characters.UNDECODED) {
                throw errorAt(at, "this string is not UTF-8; write such bytes as escapes, like \\351");
            }
            at += text.charAt(at) == '\\' ? 2 : 1;
        }
        if (at >= text.length() || text.charAt(at++) != quote) {
            throw errorAt(start, "this quote is never closed");
        }
    }

    private void skipBlanks() {
        while (at < text.length()) {
            char c = text.charAt(at);
            if (c != '\n' && Characters.isBlank(c)) {
                at++;
            } else if (c == '/' && text.startsWith("/*", at)) {
                int end = text.indexOf("*/", at + 2);
                if (end < 0) {
                    throw errorAt(at, "this comment is never closed");
                }
                at = end + 2;
            } else if ((c == '/' && text.startsWith("//", at)) || (c == '#' && startsLine)) {
                skipLineComment();
            } else {
                return;
            }
        }
    }

    private void skipLineComment() {
        int end = text.indexOf('\n', at);
        String comment = text.substring(at, end < 0 ? text.length() : end);
        if (comment.startsWith("#")) {
            Matcher marker = LINE_MARKER.matcher(comment);
            if (marker.matches()) {
                source.mark(at, StringLiteral.unescape(marker.group(2)), Integer.parseInt(marker.group(1)));
            } else if (PREPROCESSOR_LINE.matcher(comment).lookingAt()) {
                throw errorAt(at, "this file needs the C preprocessor: give it the suffix .S");
            }
        }
        at += comment.length();
    }

    private InputException errorAt(int offset, String what) {
        return error(new AsmToken(Kind.PUNCTUATION, "", offset), what);
    }
}
