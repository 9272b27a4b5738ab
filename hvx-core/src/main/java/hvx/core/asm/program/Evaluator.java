package hvx.core.asm.program;

import hvx.core.asm.program.Expression.Binary;
import hvx.core.asm.program.Expression.Constant;
import hvx.core.asm.program.Expression.Half;
import hvx.core.asm.program.Expression.Reference;
import hvx.core.asm.syntax.InfixOperator;
import hvx.core.asm.syntax.SourceMap;
import hvx.core.elf.Symbol;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Evaluates expressions at the labels' present offsets, as far as can be done before linking. */
public final class Evaluator {
    private static final int MAX_STEPS = 4 * ExpressionParser.MAX_TERMS;

    /** Enough for the longest sum, and little enough for the stack. */
    private static final int MAX_DEPTH = ExpressionParser.MAX_TERMS;

    /**
     * {@code plus - minus + constant}, and the modifier that chooses its relocation.
     *
     * @param alias the name through which {@code plus} was reached, if a linker may bind the two differently
     */
    public record Value(
            @Nullable Label plus,
            @Nullable Label minus,
            long constant,
            String modifier,
            @Nullable Label alias) {
        public Value(@Nullable Label plus, @Nullable Label minus, long constant, String modifier) {
            this(plus, minus, constant, modifier, null);
        }

        public static Value of(long constant) {
            return new Value(null, null, constant, "");
        }

        Value negated() {
            return new Value(/* plus= */ minus, /* minus= */ plus, -constant, modifier);
        }

        public boolean isConstant() {
            return plus == null && minus == null;
        }
    }

    private final SourceMap source;
    private int steps;

    public Evaluator(SourceMap source) {
        this.source = source;
    }

    static long half(boolean isHigh, long whole) {
        return (isHigh ? whole >> 16 : whole) & 0xffff;
    }

    public Value evaluate(Expression expression) {
        steps = 0;
        return visit(expression, 0);
    }

    /** How far a name lies from the label that its definition comes down to. */
    public long offsetOf(Label alias) {
        return alias.definition == null ? 0 : evaluate(alias.definition).constant();
    }

    public long constant(Expression expression) {
        Value value = evaluate(expression);
        if (!value.isConstant()) {
            throw source.error(expression.place(), "this must be a constant, or a distance within one section");
        }
        return value.constant();
    }

    private Value visit(Expression expression, int depth) {
        if (++steps > MAX_STEPS || depth > MAX_DEPTH) {
            throw source.error(
                    expression.place(),
                    "this definition is circular, or over the limit of " + MAX_DEPTH + " levels and " + MAX_STEPS
                            + " terms");
        } else if (expression instanceof Constant constant) {
            return Value.of(constant.value());
        } else if (expression instanceof Reference reference) {
            Value value = valueOf(reference.label(), depth);
            return reference.modifier().isEmpty() ? value : modified(value, reference.modifier());
        } else if (expression instanceof Half half) {
            Value whole = visit(half.whole(), depth + 1);
            return whole.isConstant()
                    ? Value.of(half(half.isHigh(), whole.constant()))
                    : modified(whole, whole.modifier() + (half.isHigh() ? "_HI16" : "_LO16"));
        }
        return binary((Binary) expression, depth);
    }

    private Value valueOf(Label label, int depth) {
        if (label.definition == null) {
            return new Value(label, null, 0, "");
        }
        Value value = visit(label.definition, depth + 1);
        Label base = value.plus();
        if (base == null || base.section == null || value.minus() != null) {
            return value;
        }
        boolean bindsAlike = label.binding == Symbol.Binding.LOCAL && base.binding == Symbol.Binding.LOCAL;
        return new Value(base, null, value.constant(), value.modifier(), bindsAlike ? null : label);
    }

    private static Value modified(Value value, String modifier) {
        return new Value(value.plus(), value.minus(), value.constant(), modifier, value.alias());
    }

    private Value binary(Binary binary, int depth) {
        Value left = visit(binary.left(), depth + 1);
        Value right = visit(binary.right(), depth + 1);
        if (binary.operator() == InfixOperator.ADD) {
            return add(left, right, binary);
        } else if (binary.operator() == InfixOperator.SUBTRACT) {
            return add(left, right.negated(), binary);
        } else if (!left.isConstant() || !right.isConstant()) {
            throw source.error(binary.place(), "an address can only be added to or subtracted from");
        } else if (!binary.operator().isDefinedFor(right.constant())) {
            throw source.error(binary.place(), "division by zero");
        }
        return Value.of(binary.operator().apply(left.constant(), right.constant()));
    }

    private Value add(Value left, Value right, Binary sum) {
        if ((left.plus() != null && right.plus() != null) || (left.minus() != null && right.minus() != null)) {
            throw source.error(sum.place(), "two addresses cannot be added");
        }
        Label plus = left.plus() != null ? left.plus() : right.plus();
        Label minus = left.minus() != null ? left.minus() : right.minus();
        long constant = left.constant() + right.constant();
        if (plus != null && minus != null && plus.section != null && Objects.equals(plus.section, minus.section)) {
            return Value.of(constant + plus.offset - minus.offset);
        }
        return new Value(
                plus,
                minus,
                constant,
                left.modifier() + right.modifier(),
                left.plus() != null ? left.alias() : right.alias());
    }
}
