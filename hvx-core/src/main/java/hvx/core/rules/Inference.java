package hvx.core.rules;

import static hvx.core.ir.Shapes.withBits;
import static hvx.core.ir.Shapes.withElement;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.HexagonSignatures;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;
import java.math.BigInteger;
import org.eclipse.collections.api.list.ImmutableList;
import org.jspecify.annotations.Nullable;

/**
 * Finds the types in a generic replacement from those of what the pattern bound. A constant, and a cast that states no
 * type or width, take the type that their place asks for.
 */
public record Inference(Bindings bindings, int vectorBytes) {
    /** Null if only its place can tell. */
    @Nullable
    Type typeOf(Term term) {
        Value bound = term.isConstant() ? null : bindings.find(term);
        if (bound != null || !(term instanceof Term.Apply apply)) {
            return bound == null ? null : bound.type();
        } else if (apply.mnemonic().variant() instanceof HexagonOp) {
            return signature(apply).result();
        } else if (apply.result() != null) {
            return withElement(root(), apply.result());
        } else if (apply.mnemonic().variant() instanceof Comparison) {
            return withBits(root(), 1);
        } else if (hasWidth(apply)) {
            BigInteger width = bindings.evaluate(apply.arguments().getLast());
            return width == null ? null : withBits(root(), width.intValue());
        }
        return apply.mnemonic().converts() ? null : firstKnown(apply);
    }

    /** Whether it is a cast such as {@code zext(x, 2 * bits(x))}, which may also leave the width as it is. */
    static boolean hasWidth(Term.Apply apply) {
        return apply.mnemonic().opcode().kind() == Opcode.Kind.CAST
                && apply.arguments().size() == 2;
    }

    /** The type of the first operand, or for a select that of the second. */
    @Nullable
    Type sourceOf(Term.Apply apply, Type result) {
        if (!apply.mnemonic().converts()) {
            return result;
        }
        return apply.source() == null ? firstKnown(apply) : withElement(result, apply.source());
    }

    public ImmutableList<Type> operandsOf(Term.Apply apply, Type result) {
        return apply.mnemonic().variant() instanceof HexagonOp
                ? signature(apply).parameters()
                : apply.mnemonic().operands(requireNonNull(sourceOf(apply, result)));
    }

    /** An intrinsic that is no one instruction takes words, or predicates, unless the rule says otherwise. */
    Type.Signature signature(Term.Apply call) {
        HexagonOp op = (HexagonOp) call.mnemonic().variant();
        return new HexagonSignatures(vectorBytes).of(op).orElseGet(() -> {
            Type usual = op.unit().isVector() ? new Type.Vector(vectorBytes, Type.I1) : Type.I32;
            ImmutableList<Type> parameters = call.arguments()
                    .collect(each ->
                            each instanceof Term.Variable named ? requireNonNullElse(named.type(), usual) : usual);
            return new Type.Signature(requireNonNullElse(call.result(), usual), parameters, false);
        });
    }

    private @Nullable Type firstKnown(Term.Apply apply) {
        for (Term argument : apply.arguments().drop(apply.mnemonic().opcode() == Opcode.SELECT ? 1 : 0)) {
            Type type = typeOf(argument);
            if (type != null) {
                return type;
            }
        }
        return null;
    }

    private Type root() {
        return requireNonNull(bindings.find(Term.Variable.ROOT)).type();
    }
}
