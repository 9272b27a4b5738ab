package hvx.core.rules;

import static hvx.core.ir.Shapes.withElement;

import hvx.core.ir.Constant;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.QfloatForms;
import java.math.BigInteger;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;

/**
 * A pattern with a type for each part, and one clause for each choice. A rule that leaves types open is checked and
 * tested at a sample of them.
 *
 * @param parts the arguments; for a choice, the clause's body and then the arguments that it fixes
 * @param guards those of the clause
 */
public record TypedPattern(Term term, Type type, ImmutableList<TypedPattern> parts, ImmutableList<Term> guards) {
    /** Types are checked for one length of vector, since no rule can tell the two apart by them. */
    public static final int VECTOR_BYTES = 128;

    private static final ImmutableList<Type> ELEMENTS = Lists.immutable
            .of(1, 5, 8, 16, 24, 32, 48, 64, 128)
            .<Type>collect(Type.Int::new)
            .newWithAll(List.of(
                    Type.Floating.HALF, Type.Floating.BFLOAT, Type.Floating.FLOAT, Type.Floating.DOUBLE, Type.PTR));
    private static final int GENERIC_LANES = 8;

    /** Every way to type the pattern that no guard rules out by types alone. */
    public static ImmutableList<TypedPattern> of(Rule rule) {
        ImmutableList<Type> roots;
        if (rule.pattern().mnemonic().variant() instanceof HexagonOp) {
            roots = Lists.immutable.of(signature(rule.pattern()).result());
        } else {
            roots = switch (rule.kind()) {
                case SCALAR -> ELEMENTS;
                case VECTOR -> vectors(VECTOR_BYTES);
                case GENERIC -> ELEMENTS.newWithAll(vectors(GENERIC_LANES));
            };
        }
        return roots.flatCollect(type -> typings(rule.pattern(), type)).select(typed -> typed.isPossible(rule));
    }

    /** It and all below it, each before its parts. */
    public MutableList<TypedPattern> flattened() {
        return addTo(Lists.mutable.empty());
    }

    private MutableList<TypedPattern> addTo(MutableList<TypedPattern> all) {
        return parts.injectInto(all.with(this), (found, part) -> part.addTo(found));
    }

    /** Whether any part does arithmetic on floats, rather than only moving them. */
    public boolean computesFloats() {
        if (term instanceof Term.Apply apply && apply.mnemonic().variant() instanceof HexagonOp op) {
            return op.findForm().filter(QfloatForms::givesQfloat).isPresent();
        }
        boolean computes = term instanceof Term.Apply apply
                && apply.mnemonic().opcode() != Opcode.SELECT
                && apply.mnemonic().opcode() != Opcode.BITCAST;
        return (computes && parts.newWith(this).anySatisfy(part -> Type.scalarOf(part.type) instanceof Type.Floating))
                || parts.anySatisfy(TypedPattern::computesFloats);
    }

    /** Binds each part to a value of which only the type is known. */
    public Bindings placeholders() {
        Bindings bindings = new Bindings();
        bindings.bind(Term.Variable.ROOT, new Constant.Opaque(type, ""));
        flattened().each(part -> bindings.bind(part.term, new Constant.Opaque(part.type, "")));
        return bindings;
    }

    private boolean isPossible(Rule rule) {
        Bindings bindings = placeholders();
        return flattened()
                .flatCollect(TypedPattern::guards)
                .withAll(rule.guards())
                .noneSatisfy(guard -> BigInteger.ZERO.equals(bindings.evaluate(guard)));
    }

    /** Whether each part that occurs again has the type that it had before. A number takes any. */
    private boolean agreesWith(Map<Term, Type> seen) {
        return term instanceof Term.Literal
                || term instanceof Term.Computed
                || (seen.computeIfAbsent(term, first -> type).equals(type)
                        && parts.allSatisfy(part -> part.agreesWith(seen)));
    }

    private static boolean agree(ImmutableList<TypedPattern> parts) {
        IdentityHashMap<Term, Type> seen = new IdentityHashMap<>();
        return parts.allSatisfy(part -> part.agreesWith(seen));
    }

    private static ImmutableList<Type> vectors(int lanes) {
        return ELEMENTS.reject(Type.PTR::equals).collect(element -> new Type.Vector(lanes, element));
    }

    private static Type.Signature signature(Term.Apply call) {
        return new Inference(new Bindings(), VECTOR_BYTES).signature(call);
    }

    private static ImmutableList<TypedPattern> typings(Term term, Type type) {
        ImmutableList<Term> none = Lists.immutable.empty();
        if (term instanceof Term.Choice choice) {
            return choice.clauses().flatCollect(clause -> {
                ImmutableList<Term> parts = Lists.immutable
                        .of(clause.body())
                        .newWithAll(clause.fixed().collect(Term.Fixed::pattern));
                return combine(parts, parts.collect(part -> type))
                        .collect(typed -> new TypedPattern(term, type, typed, clause.guards()));
            });
        } else if (term instanceof Term.Apply apply) {
            return operandTypes(apply, type)
                    .flatCollect(types -> combine(apply.arguments(), types))
                    .collect(typed -> new TypedPattern(term, type, typed, none));
        }
        boolean fits = !(term instanceof Term.Routine)
                && (!(term instanceof Term.Variable variable) || Operation.hasElement(type, variable.type()));
        return fits
                ? Lists.immutable.of(new TypedPattern(term, type, Lists.immutable.empty(), none))
                : Lists.immutable.empty();
    }

    private static ImmutableList<ImmutableList<Type>> operandTypes(Term.Apply apply, Type result) {
        Mnemonic mnemonic = apply.mnemonic();
        if (mnemonic.variant() == Mnemonic.Helper.SPLAT && !(result instanceof Type.Vector)) {
            return Lists.immutable.empty();
        } else if (mnemonic.variant() instanceof HexagonOp) {
            return Lists.immutable
                    .of(signature(apply))
                    .collectIf(found -> found.result().equals(result), Type.Signature::parameters);
        }
        return (mnemonic.converts()
                        ? ELEMENTS.collect(element -> withElement(result, element))
                        : Lists.immutable.of(result))
                .select(source -> Operation.hasElement(source, apply.source())
                        && Operation.hasElement(result, apply.result())
                        && mnemonic.isDefined(Type.scalarOf(source), Type.scalarOf(result)))
                .collect(mnemonic::operands);
    }

    private static ImmutableList<ImmutableList<TypedPattern>> combine(
            ImmutableList<Term> terms, ImmutableList<Type> types) {
        ImmutableList<ImmutableList<TypedPattern>> found =
                terms.size() == types.size() ? Lists.immutable.of(Lists.immutable.empty()) : Lists.immutable.empty();
        for (int index = 0; index < terms.size() && found.notEmpty(); index++) {
            ImmutableList<TypedPattern> next = typings(terms.get(index), types.get(index));
            found = found.flatCollect(before -> next.collect(before::newWith).select(TypedPattern::agree));
        }
        return found;
    }
}
