package hvx.core.asm.parse;

import hvx.core.asm.program.ExpressionParser;
import hvx.core.asm.program.Labels;
import hvx.core.asm.syntax.AsmLexer;
import hvx.core.asm.syntax.AsmToken;
import hvx.core.asm.syntax.AsmToken.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;

/** {@code .if} and its kin. The arms that are not taken never reach the parser. */
final class Conditionals {
    private static final Set<String> OPENERS = Set.of(
            ".if .ifdef .ifndef .ifnotdef .ifeq .ifne .ifgt .ifge .iflt .ifle .ifb .ifnb .ifc .ifnc .ifeqs .ifnes"
                    .split(" "));
    private static final Set<String> ARMS = Set.of(".elseif", ".else", ".endif");

    private final AsmLexer lexer;
    private final ExpressionParser expressions;
    private final Labels labels;

    /** The conditionals of which an arm is being read. */
    private final Deque<AsmToken> open = new ArrayDeque<>();

    Conditionals(AsmLexer lexer, ExpressionParser expressions, Labels labels) {
        this.lexer = lexer;
        this.expressions = expressions;
        this.labels = labels;
    }

    /** Takes a conditional directive, if one is next. */
    boolean take() {
        AsmToken first = lexer.peek();
        if (OPENERS.contains(first.lowerCase())) {
            AsmToken arm = lexer.next();
            while (!isEnd(arm) && !holds(arm)) {
                arm = skipArm(first);
            }
            if (!isEnd(arm)) {
                open.push(first);
            }
            return true;
        } else if (!ARMS.contains(first.lowerCase())) {
            return false;
        } else if (open.isEmpty()) {
            throw lexer.error(first, "there is no .if for this");
        }
        AsmToken opener = open.pop();
        AsmToken arm = lexer.next();
        while (!isEnd(arm)) {
            arm = skipArm(opener);
        }
        return true;
    }

    void requireClosed() {
        if (!open.isEmpty()) {
            throw lexer.error(open.pop(), "there is no .endif for this");
        }
    }

    private boolean holds(AsmToken arm) {
        return switch (arm.lowerCase()) {
            case ".else" -> true;
            case ".ifdef" -> labels.named(lexer.name(), arm).isDefined();
            case ".ifndef", ".ifnotdef" -> !labels.named(lexer.name(), arm).isDefined();
            case ".ifb" -> lexer.restOfStatement().isEmpty();
            case ".ifnb" -> !lexer.restOfStatement().isEmpty();
            case ".ifc", ".ifeqs" -> textsAreEqual();
            case ".ifnc", ".ifnes" -> !textsAreEqual();
            case ".ifeq" -> number() == 0;
            case ".ifgt" -> number() > 0;
            case ".ifge" -> number() >= 0;
            case ".iflt" -> number() < 0;
            case ".ifle" -> number() <= 0;
            default -> number() != 0;
        };
    }

    private long number() {
        return expressions.constant(Long.MIN_VALUE, Long.MAX_VALUE);
    }

    private boolean textsAreEqual() {
        List<String> first = new ArrayList<>();
        while (!lexer.peek().endsStatement() && !lexer.peek().is(",")) {
            first.add(lexer.next().text());
        }
        lexer.expect(",");
        return first.equals(lexer.restOfStatement().stream().map(AsmToken::text).toList());
    }

    /** Returns the directive that ends the arm. */
    private AsmToken skipArm(AsmToken opener) {
        int depth = 0;
        for (AsmToken token = lexer.next(); token.kind() != Kind.END; token = lexer.next()) {
            if (depth == 0 && ARMS.contains(token.lowerCase())) {
                return token;
            }
            depth += OPENERS.contains(token.lowerCase()) ? 1 : isEnd(token) ? -1 : 0;
        }
        throw lexer.error(opener, "there is no .endif for this");
    }

    private static boolean isEnd(AsmToken token) {
        return token.lowerCase().equals(".endif");
    }
}
