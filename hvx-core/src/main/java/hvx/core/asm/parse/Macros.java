package hvx.core.asm.parse;

import hvx.core.asm.program.ExpressionParser;
import hvx.core.asm.syntax.AsmLexer;
import hvx.core.asm.syntax.AsmToken;
import hvx.core.asm.syntax.AsmToken.Kind;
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
    private record Macro(Map<String, List<AsmToken>> parameters, Map<String, String> qualifiers, List<AsmToken> body) {
        boolean is(String parameter, String qualifier) {
            return qualifier.equals(qualifiers.get(parameter));
        }
    }

    private final AsmLexer lexer;
    private final ExpressionParser expressions;
    private final Map<String, Macro> macros = new HashMap<>();
    private int calls;
    private long tokens;

    Macros(AsmLexer lexer, ExpressionParser expressions) {
        this.lexer = lexer;
        this.expressions = expressions;
    }

    /** Takes a definition, a repeat or a call, if one is next. */
    boolean take() {
        AsmToken first = lexer.peek();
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

    private void define(AsmToken directive) {
        String name = lexer.name();
        Map<String, List<AsmToken>> parameters = new LinkedHashMap<>();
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

    private void call(Macro macro, AsmToken name) {
        Map<String, List<AsmToken>> values = new HashMap<>(macro.parameters());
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
            List<AsmToken> value = macro.is(parameter, "vararg") ? lexer.restOfStatement() : argument();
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
        values.put("@", List.of(new AsmToken(Kind.NUMBER, Integer.toString(calls++), name.offset())));
        charge(names.size() + weight(macro.body()), name);
        lexer.insert(substitute(macro.body(), values, name));
    }

    private void repeat(AsmToken directive) {
        long count = expressions.constant(0, Integer.MAX_VALUE);
        List<AsmToken> body = body(directive, REPEATS, ".endr");
        charge(count * weight(body), directive);
        for (int i = 0; i < count && !body.isEmpty(); i++) {
            lexer.insert(body);
        }
    }

    private void iterate(AsmToken directive) {
        String parameter = lexer.name();
        List<List<AsmToken>> values = new ArrayList<>();
        while (lexer.accept(",")) {
            values.add(argument());
        }
        List<AsmToken> body = body(directive, REPEATS, ".endr");
        charge(values.size() * weight(body), directive);
        for (int i = values.size() - 1; i >= 0; i--) {
            lexer.insert(substitute(body, Map.of(parameter, values.get(i)), directive));
        }
    }

    /** The tokens up to a comma that is outside brackets. */
    private List<AsmToken> argument() {
        List<AsmToken> value = new ArrayList<>();
        for (int depth = 0;
                !lexer.peek().endsStatement() && (depth > 0 || !lexer.peek().is(",")); ) {
            depth += lexer.peek().is("(") ? 1 : lexer.peek().is(")") ? -1 : 0;
            value.add(lexer.next());
        }
        return value;
    }

    private List<AsmToken> body(AsmToken directive, Set<String> openers, String closer) {
        List<AsmToken> body = new ArrayList<>();
        int depth = 0;
        while (depth > 0 || !lexer.peek().lowerCase().equals(closer)) {
            AsmToken token = lexer.next();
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
    private List<AsmToken> substitute(List<AsmToken> body, Map<String, List<AsmToken>> values, AsmToken place) {
        List<AsmToken> result = new ArrayList<>();
        int at = 0;
        while (at < body.size()) {
            boolean touches = at > 0 && body.get(at - 1).end() == body.get(at).offset();
            boolean isEscape = body.get(at).is("\\") && at + 1 < body.size();
            List<AsmToken> value = isEscape ? values.get(body.get(at + 1).text()) : null;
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

    private static void append(List<AsmToken> tokens, AsmToken next, boolean touches) {
        int last = tokens.size() - 1;
        if (touches && last >= 0 && tokens.get(last).isAlphanumeric() && next.isAlphanumeric()) {
            AsmToken start = tokens.get(last);
            tokens.set(last, new AsmToken(start.kind(), start.text() + next.text(), start.offset()));
        } else {
            tokens.add(next);
        }
    }

    /** A long token counts as several, or a repeated string could fill the heap. */
    private static long weight(List<AsmToken> body) {
        return body.stream()
                .mapToLong(token -> 1 + token.text().length() / CHARACTERS_PER_TOKEN)
                .sum();
    }

    private void charge(long count, AsmToken place) {
        tokens += count;
        if (tokens > MAX_TOKENS) {
            throw lexer.error(place, "this is over the limit of " + MAX_TOKENS + " tokens from macros and repeats");
        }
    }
}
