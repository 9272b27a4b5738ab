package hvx.core.rules;

import static hvx.core.ir.Shapes.bits;
import static java.util.Objects.requireNonNull;

import hvx.core.analysis.KnownBits;
import hvx.core.api.Target;
import hvx.core.ir.Constant;
import hvx.core.ir.FloatFreedom;
import hvx.core.ir.Instruction;
import hvx.core.ir.Local;
import hvx.core.ir.Numbers;
import hvx.core.ir.Value;
import hvx.core.isa.QfloatForms;
import java.math.BigInteger;
import java.util.function.Predicate;
import org.eclipse.collections.api.list.ListIterable;
import org.jspecify.annotations.Nullable;

/** Matches rules against one operation, by backtracking. After a success it holds the rule and its bindings. */
public final class Match extends Bindings {
    /** What is left to match. Among the checks that wait for the end, a guard has no value. */
    private record Goal(
            Term pattern, @Nullable Value value, @Nullable Goal next) {}

    private final Operation operation;
    private final Instruction root;
    private final RuleContext context;
    private final Predicate<Match> accepts;
    private @Nullable Rule rule;

    /** {@code accepts} has the last word on each way in which a rule matches. */
    Match(Operation operation, Instruction root, RuleContext context, Predicate<Match> accepts) {
        this.operation = operation;
        this.root = root;
        this.context = context;
        this.accepts = accepts;
        bind(Term.Variable.ROOT, root);
    }

    public Rule rule() {
        return requireNonNull(rule);
    }

    public Instruction root() {
        return root;
    }

    RuleContext context() {
        return context;
    }

    boolean tries(Rule candidate) {
        rule = candidate;
        return operation(candidate.pattern(), operation, null, null);
    }

    private boolean solve(@Nullable Goal goal, @Nullable Goal checks) {
        if (goal == null) {
            return rule().existsOn(context.target()) && passes(checks) && holds(rule().guards()) && accepts.test(this);
        }
        Term pattern = goal.pattern();
        Value value = requireNonNull(goal.value());
        if (pattern instanceof Term.Literal literal) {
            return is(value, literal.value()) && solve(goal.next(), checks);
        } else if (pattern instanceof Term.Computed) {
            return number(value) != null && solve(goal.next(), new Goal(pattern, value, checks));
        } else if (pattern instanceof Term.Fixed fixed) {
            BigInteger number = evaluate(fixed.constant());
            return number != null
                    && solve(new Goal(fixed.pattern(), Numbers.of(value.type(), number), goal.next()), checks);
        }
        Value bound = values.putIfAbsent(pattern, value);
        if (bound != null) {
            return bound.equals(value) && solve(goal.next(), checks);
        } else if (fresh(pattern, value, goal.next(), checks)) {
            return true;
        }
        values.remove(pattern);
        return false;
    }

    private boolean fresh(Term pattern, Value value, @Nullable Goal rest, @Nullable Goal checks) {
        if (pattern instanceof Term.Variable variable) {
            return (!variable.wantsConstant() || number(value) != null)
                    && Operation.hasElement(value.type(), variable.type())
                    && solve(rest, checks);
        } else if (pattern instanceof Term.Choice choice) {
            for (Term.Clause clause : choice.clauses()) {
                Goal body = new Goal(clause.body(), value, push(clause.fixed(), value, rest));
                if (solve(body, push(clause.guards(), null, checks))) {
                    return true;
                }
            }
            return false;
        }
        Term.Apply apply = (Term.Apply) pattern;
        Operation inner = value instanceof Instruction made && apply.mnemonic().variant() != Mnemonic.Helper.SPLAT
                ? context.absorbs(made, root) ? context.operation(made) : null
                : Operation.implied(apply, value);
        return inner != null && operation(apply, inner, rest, checks);
    }

    private boolean operation(Term.Apply pattern, Operation found, @Nullable Goal rest, @Nullable Goal checks) {
        ListIterable<Term> patterns = pattern.arguments();
        ListIterable<Value> operands = found.operands();
        if (!found.hasHead(pattern) || patterns.size() != operands.size()) {
            return false;
        }
        Goal goals = rest;
        for (int index = patterns.size() - 1; index >= 0; index--) {
            goals = new Goal(patterns.get(index), operands.get(index), goals);
        }
        if (solve(goals, checks)) {
            return true;
        }
        return found.mnemonic().commutes()
                && solve(
                        new Goal(patterns.get(0), operands.get(1), new Goal(patterns.get(1), operands.get(0), rest)),
                        checks);
    }

    private static @Nullable Goal push(ListIterable<? extends Term> terms, @Nullable Value value, @Nullable Goal rest) {
        Goal goals = rest;
        for (int index = terms.size() - 1; index >= 0; index--) {
            goals = new Goal(terms.get(index), value, goals);
        }
        return goals;
    }

    private boolean passes(@Nullable Goal checks) {
        for (Goal check = checks; check != null; check = check.next()) {
            BigInteger result = evaluate(check.pattern());
            if (result == null || (check.value() == null ? result.signum() == 0 : !is(check.value(), result))) {
                return false;
            }
        }
        return true;
    }

    private boolean holds(ListIterable<Term> guards) {
        if (!passes(push(guards, null, null))) {
            return false;
        }
        return rule().constants().allSatisfy(constant -> evaluate(constant) != null);
    }

    /** Whether the value is the number, wrapped to the width of a lane. */
    private static boolean is(Value value, BigInteger wanted) {
        BigInteger found = number(value);
        return found != null && (found.equals(wanted) || found.equals(Numbers.signed(wanted, bits(value))));
    }

    @Override
    @Nullable
    BigInteger fact(Builtin function, Value subject) {
        Target target = context.target();
        return switch (function) {
            case VECTOR_BYTES -> BigInteger.valueOf(target.vectorBytes());
            case USES_IEEE -> Builtin.truth(FloatFreedom.usesIeeeInstructions(root, target));
            case USES_QFLOAT -> Builtin.truth(FloatFreedom.usesQfloat(root, target));
            case RANKS_FLOATS -> Builtin.truth(FloatFreedom.ranksFloats(root, target));
            case HIDDEN_BITS -> Builtin.truth(QfloatForms.hasHiddenBits(target.cpu()));
            case IS_CONSTANT -> Builtin.truth(subject instanceof Constant);
            case SINGLE_USE -> Builtin.truth(subject instanceof Local local && local.hasOneUse());
            default -> KnownBits.covers(subject.type()) ? bound(function, subject) : null;
        };
    }

    private BigInteger bound(Builtin function, Value subject) {
        return switch (function) {
            case LEAST -> context.known(subject).signed().min();
            case MOST -> context.known(subject).signed().max();
            case ULEAST -> context.unsignedAt(subject, root).min();
            case UMOST -> context.unsignedAt(subject, root).max();
            default -> BigInteger.valueOf(~context.known(subject).zeros()).and(Numbers.ones(bits(subject)));
        };
    }
}
