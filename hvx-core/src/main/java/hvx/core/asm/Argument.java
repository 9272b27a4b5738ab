package hvx.core.asm;

import hvx.core.isa.Register;

/** An operand as the source gives it. */
sealed interface Argument {
    Token place();

    record Named(Register register, Token place) implements Argument {}

    /**
     * An immediate or a branch target.
     *
     * @param forced whether {@code ##} asks for an extender
     */
    record Immediate(Expression expression, boolean forced) implements Argument {
        static Immediate of(long value, Token place) {
            return new Immediate(new Expression.Constant(value, place), false);
        }

        @Override
        public Token place() {
            return expression.place();
        }
    }
}
