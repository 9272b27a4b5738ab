package hvx.core.asm.program;

import hvx.core.asm.syntax.AsmToken;
import hvx.core.isa.Register;

/** An operand as the source gives it. */
public sealed interface PhraseOperand {
    AsmToken place();

    record Named(Register register, AsmToken place) implements PhraseOperand {}

    /**
     * An immediate or a branch target.
     *
     * @param forced whether {@code ##} asks for an extender
     */
    record Immediate(Expression expression, boolean forced) implements PhraseOperand {
        public static Immediate of(long value, AsmToken place) {
            return new Immediate(new Expression.Constant(value, place), false);
        }

        @Override
        public AsmToken place() {
            return expression.place();
        }
    }
}
