package hvx.codegen.mir;

import java.util.Optional;

/**
 * Inline assembly that is copied to the output. Its op is a call, so every pass keeps clear of it. It may define labels,
 * so it must not be duplicated.
 *
 * @param mostBytes a bound on the size of its code
 */
public record InlineText(String text, int mostBytes) {
    private static final String VARIANT = "text";

    public static Optional<InlineText> of(Op op) {
        return op.isCall()
                        && op.arg(0) instanceof Arg.Symbol symbol
                        && symbol.variant().equals(VARIANT)
                ? Optional.of(new InlineText(symbol.name(), symbol.addend()))
                : Optional.empty();
    }

    public Op asOp() {
        return Op.of(Forms.CALL, new Arg.Symbol(text, mostBytes, VARIANT));
    }
}
