package hvx.prove.rules;

import hvx.core.rules.Builtin;
import hvx.core.rules.Rule;
import hvx.core.rules.Term;
import hvx.core.rules.TypedPattern;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/** How a rule's guards and computed constants use the constants and the bounds that they mention. */
final class GuardTerms {
    /** The constants by which a number or a value is shifted. */
    final MutableList<Term> distances = Lists.mutable.empty();

    private final MutableList<Term> usedOtherwise = Lists.mutable.empty();

    GuardTerms(Rule rule, TypedPattern pattern) {
        MutableList<TypedPattern> parts = pattern.flattened();
        MutableList<Term> guards = parts.flatCollect(TypedPattern::guards).withAll(rule.guards());
        MutableList<Term> constants =
                parts.collect(TypedPattern::term).select(Term::isConstant).withAll(rule.constants());
        parts.collect(TypedPattern::term)
                .selectInstancesOf(Term.Choice.class)
                .flatCollect(Term.Choice::clauses)
                .flatCollect(Term.Clause::fixed)
                .each(fixed -> constants.add(fixed.constant()));
        guards.each(guard -> followTruth(guard, 1));
        constants.each(constant -> follow(constant, 0));
        parts.select(part -> part.term() instanceof Term.Apply apply
                        && apply.mnemonic().opcode().shifts())
                .collect(shift -> shift.parts().getLast().term())
                .select(Term::isConstant)
                .each(distance -> collectDistances(distance, true));
        guards.withAll(constants).each(term -> collectDistances(term, false));
    }

    /** Whether a tighter bound can only make the guards truer. The worst case is then the value itself. */
    boolean prefersTight(Term bound) {
        return usedOtherwise.noneSatisfy(bound::equals);
    }

    private void collectDistances(Term term, boolean isDistance) {
        if (term instanceof Term.Computed computed && computed.function().subject() == Builtin.Subject.NUMBERS) {
            boolean shifts = computed.function() == Builtin.LEFT || computed.function() == Builtin.RIGHT;
            boolean passesOn =
                    isDistance && computed.function() != Builtin.CTZ && computed.function() != Builtin.MODULO;
            term.arguments()
                    .forEachWithIndex(
                            (argument, index) -> collectDistances(argument, passesOn || (shifts && index == 1)));
        } else if (isDistance && term instanceof Term.Variable && !distances.contains(term)) {
            distances.add(term);
        }
    }

    /** The direction is 1 if the guard wants the term true, and -1 if false. */
    private void followTruth(Term term, int direction) {
        if (!(term instanceof Term.Computed computed)) {
            return;
        }
        switch (computed.function()) {
            case AND, OR -> term.arguments().each(argument -> followTruth(argument, direction));
            case GREATER, AT_LEAST ->
                followDifference(term.arguments().getFirst(), term.arguments().getLast(), direction);
            case LESS, AT_MOST ->
                followDifference(term.arguments().getLast(), term.arguments().getFirst(), direction);
            default -> follow(term, 0);
        }
    }

    /** The direction is 1 if the guard wants the number great, -1 if small, and 0 if neither is sure. */
    private void follow(Term term, int direction) {
        if (!(term instanceof Term.Computed computed)) {
            return;
        }
        switch (computed.function()) {
            case PLUS, MIN, MAX -> term.arguments().each(argument -> follow(argument, direction));
            case MINUS ->
                followDifference(term.arguments().getFirst(), term.arguments().getLast(), direction);
            case LEFT ->
                term.arguments().forEachWithIndex((argument, index) -> follow(argument, index == 0 ? direction : 0));
            case LEAST, ULEAST ->
                usedOtherwise.addAll(direction > 0 ? Lists.fixedSize.empty() : Lists.fixedSize.of(term));
            case MOST, UMOST ->
                usedOtherwise.addAll(direction < 0 ? Lists.fixedSize.empty() : Lists.fixedSize.of(term));
            default -> term.arguments().each(argument -> follow(argument, 0));
        }
    }

    private void followDifference(Term rising, Term falling, int direction) {
        follow(rising, direction);
        follow(falling, -direction);
    }
}
