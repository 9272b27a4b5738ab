package hvx.core.asm.syntax;

import java.util.Optional;

/** The binary operators, with the GNU assembler's precedence: shifts bind like products, and {@code |} before a sum. */
public enum InfixOperator {
    LOGICAL_OR("||", 1),
    LOGICAL_AND("&&", 2),
    EQUAL("==", 3),
    UNEQUAL("!=", 3),
    LESS("<", 3),
    LESS_OR_EQUAL("<=", 3),
    GREATER(">", 3),
    GREATER_OR_EQUAL(">=", 3),
    ADD("+", 4),
    SUBTRACT("-", 4),
    OR("|", 5),
    XOR("^", 5),
    AND("&", 5),
    MULTIPLY("*", 6),
    DIVIDE("/", 6),
    REMAINDER("%", 6),
    SHIFT_LEFT("<<", 6),
    SHIFT_RIGHT(">>", 6);

    private final String text;
    private final int precedence;

    InfixOperator(String text, int precedence) {
        this.text = text;
        this.precedence = precedence;
    }

    public static Optional<InfixOperator> of(AsmToken token) {
        for (InfixOperator operator : values()) {
            if (token.is(operator.text)) {
                return Optional.of(operator);
            }
        }
        return Optional.empty();
    }

    public int precedence() {
        return precedence;
    }

    public boolean isDefinedFor(long right) {
        return right != 0 || (this != DIVIDE && this != REMAINDER);
    }

    /** A true comparison gives -1. */
    public long apply(long left, long right) {
        return switch (this) {
            case LOGICAL_OR -> left != 0 || right != 0 ? 1 : 0;
            case LOGICAL_AND -> left != 0 && right != 0 ? 1 : 0;
            case EQUAL -> left == right ? -1 : 0;
            case UNEQUAL -> left != right ? -1 : 0;
            case LESS -> left < right ? -1 : 0;
            case LESS_OR_EQUAL -> left <= right ? -1 : 0;
            case GREATER -> left > right ? -1 : 0;
            case GREATER_OR_EQUAL -> left >= right ? -1 : 0;
            case ADD -> left + right;
            case SUBTRACT -> left - right;
            case OR -> left | right;
            case XOR -> left ^ right;
            case AND -> left & right;
            case MULTIPLY -> left * right;
            case DIVIDE -> left / right;
            case REMAINDER -> left % right;
            case SHIFT_LEFT -> left << right;
            case SHIFT_RIGHT -> left >> right;
        };
    }
}
