package hvx.core.rules;

import hvx.core.ir.Flag;
import hvx.core.ir.Type;
import java.math.BigInteger;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.set.ImmutableSet;
import org.jspecify.annotations.Nullable;

/** A part of a rule. Within one rule, terms that are written alike are one object, so maps key them by identity. */
public sealed interface Term {
    /** Whether it is a number once the rule has matched. */
    default boolean isConstant() {
        return this instanceof Literal
                || this instanceof Computed
                || (this instanceof Variable variable && variable.wantsConstant());
    }

    default ImmutableList<Term> arguments() {
        return Lists.immutable.empty();
    }

    /** {@code x}, {@code #k} or {@code x:i16}. */
    record Variable(
            String name, boolean wantsConstant, @Nullable Type type) implements Term {
        /** The instruction that a rule replaces. */
        static final Variable ROOT = new Variable("root", false, null);
    }

    record Literal(BigInteger value) implements Term {}

    /** Exact arithmetic on constants, or a question about a matched value. */
    record Computed(Builtin function, ImmutableList<Term> arguments) implements Term {}

    /**
     * An operation, such as {@code zext.i8.i16(x)} or {@code sub:nsw(a, b)}.
     *
     * @param source the element type of the first operand, if the rule states it
     * @param result that of the result
     */
    record Apply(
            Mnemonic mnemonic,
            @Nullable Type source,
            @Nullable Type result,
            ImmutableSet<Flag> flags,
            ImmutableList<Term> arguments)
            implements Term {}

    /** A call of a library's routine: {@code @fmod(a, b)}. */
    record Routine(String name, ImmutableList<Term> arguments) implements Term {}

    /** A use of a pattern that is defined by several clauses, any of which may match. */
    record Choice(ImmutableList<Clause> clauses) implements Term {}

    /** One way to match: the body, then the arguments that the clause's head fixes, under its guards. */
    record Clause(Term body, ImmutableList<Fixed> fixed, ImmutableList<Term> guards) {}

    /** Matches a pattern against a constant, rather than against an operand. */
    record Fixed(Term pattern, Term constant) implements Term {}
}
