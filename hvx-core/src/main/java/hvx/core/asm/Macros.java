package hvx.core.asm;

import hvx.core.asm.Token.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** {@code .macro}, {@code .rept} and {@code .irp}: bodies of tokens that go back to the lexer, with values put in. */
final class Macros {
    private static final int MAX_TOKENS = 1_000_000;
    private static final int CHARACTERS_PER_TOKEN = 16;
    private static final Set<String> REPEATS = Set.of(".rept", ".rep", ".irp", ".irpc");

    /**
     * @param parameters each with its default, in order
     * @param qualifiers {@code req} or {@code vararg}, for the parameters that have one
     */
    private record Macro(Map<String, List<Token>> parameters, Map<String, String> qualifiers, List<Token> body) {
        boolean is(String parameter, String qualifier) {
            return qualifier.equals(qualifiers.get(parameter));
        }
    }

    private final Lexer lexer;
    private final ExpressionParser expressions;
    private final Map<String, Macro> macros = new HashMap<>();
    private int calls;
    private long tokens;

    Macros(Lexer lexer, ExpressionParser expressions) {
        this.lexer = lexer;
        this.expressions = expressions;
    }

    /** Takes a definition, a repeat or a call, if one is next. */
    boolean take() {
        Token first = lexer.peek();
        Macro called = macros.get(first.text());
        if (called != null) {
            call(called, lexer.next());
            return true;
        }
        switch (first.lowerCase()) {
            case ".macro" -> define(lexer.next());
            case ".rept", ".rep" -> repeat(lexer.next());
            case ".irp" -> iterate(lexer.next());
            default -> {
                return false;
            }
        }
        return true;
    }

    private void define(Token directive) {
        String name = lexer.name();
        Map<String, List<Token>> parameters = new LinkedHashMap<>();
        Map<String, String> qualifiers = new HashMap<>();
        while (!lexer.peek().endsStatement()) {
            lexer.accept(",");
            String parameter = lexer.name();
            if (lexer.accept(":")) {
                if (!Set.of("req", "vararg").contains(lexer.peek().lowerCase())) {
                    throw lexer.expected("req or vararg");
                }
                qualifiers.put(parameter, lexer.next().lowerCase());
            }
            parameters.put(parameter, lexer.accept("=") ? argument() : List.of());
        }
        if (macros.put(name, new Macro(parameters, qualifiers, body(directive, Set.of(".macro"), ".endm"))) != null) {
            throw lexer.error(directive, "the macro '" + name + "' is already defined");
        }
    }

    private void call(Macro macro, Token name) {
        Map<String, List<Token>> values = new HashMap<>(macro.parameters());
        List<String> names = List.copyOf(macro.parameters().keySet());
        for (int position = 0; !lexer.peek().endsStatement(); position++) {
            if (position == names.size()) {
                throw lexer.error(name, name.describe() + " takes " + names.size() + " argument(s) at most");
            }
            String parameter = names.get(position);
            if (names.contains(lexer.peek().text()) && lexer.peek(1).is("=")) {
                parameter = lexer.name();
                lexer.expect("=");
            }
            List<Token> value = macro.is(parameter, "vararg") ? lexer.restOfStatement() : argument();
            if (!value.isEmpty()) {
                values.put(parameter, value);
            }
            lexer.accept(",");
        }
        for (String parameter : names) {
            if (macro.is(parameter, "req")
                    && values.getOrDefault(parameter, List.of()).isEmpty()) {
                throw lexer.error(name, name.describe() + " needs a value for '" + parameter + "'");
            }
        }
        values.put("@", List.of(new Token(Kind.NUMBER, Integer.toString(calls++), name.offset())));
        charge(names.size() + weight(macro.body()), name);
        lexer.insert(substitute(macro.body(), values, name));
    }

    private void repeat(Token directive) {
        long count = expressions.constant(0, Integer.MAX_VALUE);
        List<Token> body = body(directive, REPEATS, ".endr");
        charge(count * weight(body), directive);
        for (int i = 0; i < count && !body.isEmpty(); i++) {
            lexer.insert(body);
        }
    }

    private void iterate(Token directive) {
        String parameter = lexer.name();
        List<List<Token>> values = new ArrayList<>();
        while (lexer.accept(",")) {
            values.add(argument());
        }
        List<Token> body = body(directive, REPEATS, ".endr");
        charge(values.size() * weight(body), directive);
        for (int i = values.size() - 1; i >= 0; i--) {
            lexer.insert(substitute(body, Map.of(parameter, values.get(i)), directive));
        }
    }

    /** The tokens up to a comma that is outside brackets. */
    private List<Token> argument() {
        List<Token> value = new ArrayList<>();
        for (int depth = 0;
                !lexer.peek().endsStatement() && (depth > 0 || !lexer.peek().is(",")); ) {
            depth += lexer.peek().is("(") ? 1 : lexer.peek().is(")") ? -1 : 0;
            value.add(lexer.next());
        }
        return value;
    }

    private List<Token> body(Token directive, Set<String> openers, String closer) {
        List<Token> body = new ArrayList<>();
        int depth = 0;
        while (depth > 0 || !lexer.peek().lowerCase().equals(closer)) {
            Token token = lexer.next();
            if (token.kind() == Kind.END) {
                throw lexer.error(directive, "there is no " + closer + " for this");
            }
            depth += openers.contains(token.lowerCase()) ? 1 : token.lowerCase().equals(closer) ? -1 : 0;
            body.add(token);
        }
        lexer.next();
        return body;
    }

    /** Replaces each {@code \name}, and joins the result to the words that it touches. {@code \()} ends a name. */
    private List<Token> substitute(List<Token> body, Map<String, List<Token>> values, Token place) {
        List<Token> result = new ArrayList<>();
        int at = 0;
        while (at < body.size()) {
            boolean touches = at > 0 && body.get(at - 1).end() == body.get(at).offset();
            boolean isEscape = body.get(at).is("\\") && at + 1 < body.size();
            List<Token> value = isEscape ? values.get(body.get(at + 1).text()) : null;
            if (value != null) {
                for (int i = 0; i < value.size(); i++) {
                    charge(value.get(i).text().length(), place);
                    append(result, value.get(i), touches && i == 0);
                }
                at += 2;
            } else if (isEscape
                    && body.get(at + 1).is("(")
                    && at + 2 < body.size()
                    && body.get(at + 2).is(")")) {
                at += 3;
            } else {
                append(result, body.get(at++), touches);
            }
        }
        return result;
    }

    private static void append(List<Token> tokens, Token next, boolean touches) {
        int last = tokens.size() - 1;
        if (touches && last >= 0 && tokens.get(last).isAlphanumeric() && next.isAlphanumeric()) {
            Token start = tokens.get(last);
            tokens.set(last, new Token(start.kind(), start.text() + next.text(), start.offset()));
        } else {
            tokens.add(next);
        }
    }

    /** A long token counts as several, or a repeated string could fill the heap. */
    private static long weight(List<Token> body) {
        return body.stream()
                .mapToLong(token -> 1 + token.text().length() / CHARACTERS_PER_TOKEN)
                .sum();
    }

    private void charge(long count, Token place) {
        tokens += count;
        if (tokens > MAX_TOKENS) {
            throw lexer.error(place, "this is over the limit of " + MAX_TOKENS + " tokens from macros and repeats");
        }
    }
}
