package hvx.core.asm;

/** An expression as written, with what was constant already folded. */
sealed interface Expression {
    /** Where it is written. */
    Token place();

    record Constant(long value, Token place) implements Expression {}

    /** A symbol, with what follows its {@code @} in capitals, or nothing. */
    record Reference(Label label, String modifier, Token place) implements Expression {}

    /** {@code HI(x)} or {@code LO(x)}. */
    record Half(boolean isHigh, Expression whole, Token place) implements Expression {}

    record Binary(Operator operator, Expression left, Expression right, Token place) implements Expression {}
}
