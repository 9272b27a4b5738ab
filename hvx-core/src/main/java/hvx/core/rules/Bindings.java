package hvx.core.rules;

import static hvx.core.ir.Shapes.bits;
import static hvx.core.ir.Shapes.lanes;

import hvx.core.ir.Constant;
import hvx.core.ir.Numbers;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.math.BigInteger;
import java.util.IdentityHashMap;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The values that the parts of a pattern stand for, from which guards and computed constants get theirs. */
public class Bindings {
    final IdentityHashMap<Term, Value> values = new IdentityHashMap<>();

    public void bind(Term term, Value value) {
        values.put(term, value);
    }

    public @Nullable Value find(Term term) {
        return values.get(term);
    }

    /** A constant is read as signed. Null if the term has no value. */
    public @Nullable BigInteger evaluate(Term term) {
        if (term instanceof Term.Literal literal) {
            return literal.value();
        } else if (term instanceof Term.Computed computed) {
            return computed.function().subject == Builtin.Subject.NUMBERS ? arithmetic(computed) : question(computed);
        }
        Value value = values.get(term);
        return value == null ? null : number(value);
    }

    /** The number in every lane of a constant. A float is its bits, and what is undefined is zero. */
    static @Nullable BigInteger number(Value value) {
        if (value instanceof Constant.Int number) {
            return BigInteger.valueOf(number.value());
        } else if (value.type() instanceof Type.Pointer) {
            return value instanceof Constant.Zero || value.isUndefined() ? BigInteger.ZERO : null;
        }
        Optional<BigInteger> uniform = value instanceof Constant ? Numbers.uniform(value) : Optional.empty();
        return uniform.isPresent() ? Numbers.signed(uniform.get(), bits(value)) : null;
    }

    /** Answers a question about a value or the target. Without a function to look at, none has an answer. */
    @Nullable
    BigInteger fact(Builtin function, Value subject) {
        return null;
    }

    private @Nullable BigInteger arithmetic(Term.Computed term) {
        Builtin function = term.function();
        BigInteger first = evaluate(term.arguments().getFirst());
        if (first == null) {
            return null;
        } else if (function == Builtin.PICK) {
            return evaluate(term.arguments().get(first.signum() != 0 ? 1 : 2));
        } else if (function == (first.signum() == 0 ? Builtin.AND : Builtin.OR)) {
            return Builtin.truth(first.signum() != 0);
        }
        BigInteger second =
                function.arity == 1 ? first : evaluate(term.arguments().getLast());
        return second == null ? null : function.apply(first, second);
    }

    private @Nullable BigInteger question(Term.Computed term) {
        Term about = term.arguments().isEmpty()
                ? Term.Variable.ROOT
                : term.arguments().getFirst();
        if (term.function().subject != Builtin.Subject.TYPES) {
            Value subject = values.get(about);
            return subject == null ? null : fact(term.function(), subject);
        }
        Type type = typeOf(about);
        if (type == null) {
            return null;
        }
        return switch (term.function()) {
            case BITS -> BigInteger.valueOf(bits(type));
            case LANES -> BigInteger.valueOf(lanes(type));
            case SAME_TYPE -> Builtin.truth(type.equals(typeOf(term.arguments().getLast())));
            default ->
                Type.scalarOf(type) instanceof Type.Floating format ? BigInteger.valueOf(format.fractionBits()) : null;
        };
    }

    /** Of a part of the pattern, or of the replacement. */
    @Nullable
    Type typeOf(Term term) {
        Value bound = values.get(term);
        return bound != null ? bound.type() : new Inference(this, TypedPattern.VECTOR_BYTES).typeOf(term);
    }
}
