package hvx.core.asm.program;

import hvx.core.asm.syntax.AsmToken;
import hvx.core.asm.syntax.InfixOperator;

/** An expression as written, with what was constant already folded. */
public sealed interface Expression {
    /** Where it is written. */
    AsmToken place();

    record Constant(long value, AsmToken place) implements Expression {}

    /** A symbol, with what follows its {@code @} in capitals, or nothing. */
    record Reference(Label label, String modifier, AsmToken place) implements Expression {}

    /** {@code HI(x)} or {@code LO(x)}. */
    record Half(boolean isHigh, Expression whole, AsmToken place) implements Expression {}

    record Binary(InfixOperator operator, Expression left, Expression right, AsmToken place) implements Expression {}
}
