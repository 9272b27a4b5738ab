package hvx.core.asm.program;

import hvx.core.asm.program.Expression.Binary;
import hvx.core.asm.program.Expression.Constant;
import hvx.core.asm.program.Expression.Half;
import hvx.core.asm.program.Expression.Reference;
import hvx.core.asm.syntax.AsmLexer;
import hvx.core.asm.syntax.AsmToken;
import hvx.core.asm.syntax.AsmToken.Kind;
import hvx.core.asm.syntax.InfixOperator;
import hvx.core.asm.syntax.StringLiteral;
import java.util.Locale;
import java.util.Optional;

/** Reads expressions. A name that is a constant by now is replaced at once, so that it can be set again later. */
public final class ExpressionParser {
    public static final int MAX_TERMS = 500;

    private final AsmLexer lexer;
    private final Program program;
    private int terms;

    public ExpressionParser(AsmLexer lexer, Program program) {
        this.lexer = lexer;
        this.program = program;
    }

    public Expression parse() {
        terms = 0;
        return binary(0);
    }

    /** An expression whose value must be known here, and lie in a range. */
    public long constant(long least, long greatest) {
        AsmToken start = lexer.peek();
        if (!(parse() instanceof Constant constant)) {
            throw lexer.error(start, "this must be a constant that is defined before it");
        } else if (constant.value() < least || constant.value() > greatest) {
            throw lexer.error(start, constant.value() + " is out of range: " + least + " to " + greatest);
        }
        return constant.value();
    }

    private Expression binary(int abovePrecedence) {
        Expression left = term();
        while (true) {
            Optional<InfixOperator> operator = InfixOperator.of(lexer.peek());
            // In "r1<<#2+##base" the plus belongs to the instruction.
            if (operator.isEmpty()
                    || operator.get().precedence() <= abovePrecedence
                    || lexer.peek(1).is("#")
                    || lexer.peek(1).is("##")) {
                return left;
            }
            lexer.next();
            left = fold(operator.get(), left, binary(operator.get().precedence()));
        }
    }

    private Expression term() {
        AsmToken token = lexer.peek();
        if (++terms > MAX_TERMS) {
            throw lexer.error(token, "this is over the limit of " + MAX_TERMS + " terms in an expression");
        } else if (token.kind() == Kind.NUMBER) {
            return number(lexer.next());
        } else if (token.kind() == Kind.WORD || token.kind() == Kind.STRING) {
            return name(token, lexer.name());
        } else if (lexer.accept("(")) {
            Expression inner = binary(0);
            lexer.expect(")");
            return inner;
        } else if (lexer.accept("-")) {
            return fold(InfixOperator.SUBTRACT, new Constant(0, token), term());
        } else if (lexer.accept("~")) {
            return fold(InfixOperator.XOR, new Constant(-1, token), term());
        } else if (lexer.accept("!")) {
            return fold(
                    InfixOperator.AND,
                    new Constant(1, token),
                    fold(InfixOperator.EQUAL, new Constant(0, token), term()));
        } else if (lexer.accept("+")) {
            return term();
        }
        throw lexer.expected("a number or a symbol");
    }

    private Expression name(AsmToken token, String name) {
        boolean isHigh = name.equalsIgnoreCase("hi");
        if ((isHigh || name.equalsIgnoreCase("lo")) && lexer.peek().is("(")) {
            Expression whole = term();
            return whole instanceof Constant known
                    ? new Constant(Evaluator.half(isHigh, known.value()), token)
                    : new Half(isHigh, whole, token);
        }
        Label label = name.equals(".") ? program.here(token) : program.labels().named(name, token);
        if (label.definition instanceof Constant known) {
            return new Constant(known.value(), token);
        }
        String modifier = lexer.accept("@") ? lexer.name().toUpperCase(Locale.ROOT) : "";
        return new Reference(label, modifier, token);
    }

    private Expression number(AsmToken token) {
        String text = token.lowerCase();
        if (text.startsWith("'")) {
            byte[] character = StringLiteral.bytes(token);
            if (character.length != 1) {
                throw lexer.error(token, "a character constant holds one byte");
            }
            return new Constant(Byte.toUnsignedInt(character[0]), token);
        } else if (!text.startsWith("0x") && (text.endsWith("f") || text.endsWith("b"))) {
            String number = text.substring(0, text.length() - 1);
            return new Reference(program.labels().numeric(number, text.endsWith("f"), token), "", token);
        }
        int radix = text.startsWith("0x") ? 16 : text.startsWith("0b") ? 2 : text.startsWith("0") ? 8 : 10;
        int end = text.length();
        while (text.charAt(end - 1) == 'u' || text.charAt(end - 1) == 'l') {
            end--;
        }
        try {
            return new Constant(Long.parseUnsignedLong(text, radix == 16 || radix == 2 ? 2 : 0, end, radix), token);
        } catch (NumberFormatException malformed) {
            throw lexer.error(token, token.describe() + " is not a number of 64 bits in base " + radix);
        }
    }

    private static Expression fold(InfixOperator operator, Expression left, Expression right) {
        return left instanceof Constant a && right instanceof Constant b && operator.isDefinedFor(b.value())
                ? new Constant(operator.apply(a.value(), b.value()), a.place())
                : new Binary(operator, left, right, left.place());
    }
}
