package hvx.prove.term;

/** What a {@link BitVector} does with its operands. A truth value is one bit. */
public enum FormulaKind {
    CONSTANT,
    VARIABLE,
    /** A function about which nothing is known but that equal operands give equal results. */
    FUNCTION,
    /** A byte of data, such as memory starts with: a function of the operands of {@link Formulas#byteOf}. */
    BYTE,
    /** The operand picks one of the numbers. Past the last it is zero. */
    TABLE,
    /** Each operand times its number, plus the last number. */
    SUM,
    PRODUCT,
    AND,
    OR,
    XOR,
    SHIFT_LEFT,
    SHIFT_RIGHT,
    SHIFT_RIGHT_SIGNED,
    QUOTIENT,
    REMAINDER,
    /** The bits from its number upward. */
    EXTRACT,
    ZERO_EXTEND,
    SIGN_EXTEND,
    /** The first operand is the upper part. */
    CONCATENATE,
    CHOICE,
    EQUAL,
    BELOW,
    LESS
}
