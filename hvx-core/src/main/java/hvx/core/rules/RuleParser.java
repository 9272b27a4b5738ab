package hvx.core.rules;

import static java.util.Objects.requireNonNull;

import hvx.core.api.InputException;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Flag;
import hvx.core.ir.Type;
import hvx.core.isa.HexagonOp;
import java.math.BigInteger;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;

/** Parses one rule, and writes out the definitions that it uses. */
final class RuleParser {
    private static final int DEEPEST_DEFINITION = 16;

    private final RuleFile file;
    private final RuleFile.Row row;
    private final Map<String, Term> interned = new HashMap<>();
    private final IdentityHashMap<Term, Integer> ids = new IdentityHashMap<>();
    private int depth;

    RuleParser(RuleFile file, RuleFile.Row row) {
        this.file = file;
        this.row = row;
    }

    Term.Apply head() {
        return apply(new Tokens(row.left).next(), Lists.immutable.empty());
    }

    Rule rule() {
        Scope scope = new Scope(row.left);
        scope.bindsNames = true;
        if (!(scope.expression(1) instanceof Term.Apply pattern)) {
            throw error("a pattern starts with an operation");
        }
        scope.bindsNames = false;
        Term replacement = scope.guardAndBody(row.right);
        Set<Term> parts = Collections.newSetFromMap(new IdentityHashMap<>());
        MutableList<Term.Apply> instructions = Lists.mutable.empty();
        MutableList<Term> constants = Lists.mutable.empty();
        for (MutableList<Term> pending = Lists.mutable.of(replacement); pending.notEmpty(); ) {
            Term part = pending.remove(pending.size() - 1);
            if (part instanceof Term.Computed) {
                constants.add(part);
            } else if (parts.add(part)) {
                pending.addAllIterable(part.arguments());
                if (part instanceof Term.Apply apply && apply.mnemonic().variant() instanceof HexagonOp) {
                    instructions.add(apply);
                }
            }
        }
        return new Rule(
                row.place,
                row.left,
                file.kind(),
                pattern,
                scope.guards.toImmutable(),
                replacement,
                instructions.toImmutable(),
                constants.toImmutable());
    }

    /** The names and guards of the rule, or of one use of a definition's clause. */
    private final class Scope {
        final Map<String, Term> names = Maps.mutable.of(Term.Variable.ROOT.name(), Term.Variable.ROOT);
        final MutableList<Term> guards = Lists.mutable.empty();
        Tokens tokens;
        boolean bindsNames;

        Scope(String text) {
            tokens = new Tokens(text);
        }

        /** Reads {@code if guard}, if it is there, and then the right side with its named steps. */
        Term guardAndBody(String body) {
            if (tokens.skips("if")) {
                addGuard(expression(1));
            }
            expect(Tokens.END);
            tokens = new Tokens(body);
            while (tokens.peek(1).equals("=")) {
                String step = tokens.next();
                expect("=");
                names.put(step, expression(1));
                expect(";");
            }
            Term result = expression(1);
            expect(Tokens.END);
            return result;
        }

        private void addGuard(Term guard) {
            if (guard instanceof Term.Computed both && both.function() == Builtin.AND) {
                both.arguments().each(this::addGuard);
            } else {
                guards.add(guard);
            }
        }

        Term expression(int leastPrecedence) {
            Term left = operand();
            for (Builtin infix = Builtin.spelled(tokens.peek(0));
                    infix != null && infix.precedence >= leastPrecedence;
                    infix = Builtin.spelled(tokens.peek(0))) {
                tokens.next();
                left = computed(infix, left, expression(infix.precedence + 1));
            }
            return left;
        }

        private Term operand() {
            String token = tokens.next();
            switch (token) {
                case "-" -> {
                    Term negated = operand();
                    return negated instanceof Term.Literal number
                            ? literal(number.value().negate())
                            : computed(Builtin.MINUS, literal(BigInteger.ZERO), negated);
                }
                case "~" -> {
                    return computed(Builtin.MINUS, literal(BigInteger.ONE.negate()), operand());
                }
                case "!" -> {
                    return computed(Builtin.EQUAL, operand(), literal(BigInteger.ZERO));
                }
                case "(" -> {
                    Term inner = expression(1);
                    expect(")");
                    return inner;
                }
                default -> {
                    return tokens.skips("(") ? application(token, arguments()) : leaf(token);
                }
            }
        }

        private ImmutableList<Term> arguments() {
            MutableList<Term> arguments = Lists.mutable.empty();
            while (!tokens.skips(")")) {
                if (arguments.notEmpty()) {
                    expect(",");
                }
                arguments.add(expression(1));
            }
            return arguments.toImmutable();
        }

        private Term leaf(String token) {
            if (Character.isDigit(token.charAt(0))) {
                try {
                    return literal(
                            token.startsWith("0x") ? new BigInteger(token.substring(2), 16) : new BigInteger(token));
                } catch (NumberFormatException malformed) {
                    throw error(token + " is not a number");
                }
            }
            boolean wantsConstant = token.startsWith("#");
            int colon = token.indexOf(':');
            String name = token.substring(wantsConstant ? 1 : 0, colon < 0 ? token.length() : colon);
            if (!names.containsKey(name)) {
                if (!bindsNames || name.isEmpty() || !Character.isLetter(name.charAt(0))) {
                    throw error("the pattern has no " + token);
                }
                Type type = colon < 0 ? null : type(token.substring(colon + 1));
                names.put(name, intern(token, new Term.Variable(name, wantsConstant, type)));
            }
            return requireNonNull(names.get(name));
        }

        private Term application(String name, ImmutableList<Term> arguments) {
            ListIterable<RuleFile.Row> rows = file.clauses(name);
            Builtin function = Builtin.spelled(name);
            if (rows.notEmpty()) {
                ImmutableList<Term.Clause> clauses =
                        rows.collect(each -> clause(each, arguments)).toImmutableList();
                if (clauses.size() > 1 || clauses.getFirst().fixed().notEmpty()) {
                    return intern(name + arguments.collect(ids::get), new Term.Choice(clauses));
                }
                guards.addAllIterable(clauses.getFirst().guards());
                return clauses.getFirst().body();
            } else if (function != null) {
                if (arguments.size() != function.arity) {
                    throw error(name + " takes " + function.arity + " arguments");
                }
                return intern(name, new Term.Computed(function, arguments));
            }
            return intern(
                    name,
                    name.startsWith("@") ? new Term.Routine(name.substring(1), arguments) : apply(name, arguments));
        }

        void expect(String token) {
            if (!tokens.skips(token)) {
                throw error("expected " + token + ", not " + tokens.peek(0));
            }
        }
    }

    /** A parameter that is more than a name fixes its argument, as in {@code let times(x, 1) | x}. */
    private Term.Clause clause(RuleFile.Row definition, ImmutableList<Term> arguments) {
        if (++depth > DEEPEST_DEFINITION) {
            throw error(definition.name() + " is defined by itself");
        }
        Scope scope = new Scope(definition.left);
        Tokens tokens = scope.tokens;
        tokens.next();
        scope.expect("(");
        MutableList<Term.Fixed> fixed = Lists.mutable.empty();
        for (int index = 0; index < arguments.size(); index++) {
            if (Character.isLetter(tokens.peek(0).charAt(0)) && !tokens.peek(1).equals("(")) {
                scope.names.put(tokens.next(), arguments.get(index));
            } else {
                fixed.add(new Term.Fixed(arguments.get(index), scope.expression(1)));
            }
            if (index < arguments.size() - 1 && !tokens.skips(",")) {
                throw error(definition.name() + " has too many arguments");
            }
        }
        if (!tokens.skips(")")) {
            throw error(definition.name() + " has too few arguments");
        }
        Term body = scope.guardAndBody(definition.right);
        depth--;
        return new Term.Clause(body, fixed.toImmutable(), scope.guards.toImmutable());
    }

    /** Reads a head such as {@code zext.i8.i16} or {@code add.i32:nsw}. A compare states the type of its operands. */
    private Term.Apply apply(String head, ImmutableList<Term> arguments) {
        MutableList<String> flags = Lists.mutable.of(head.split(":", -1));
        MutableList<String> types = Lists.mutable.of(flags.remove(0).split("\\.", -1));
        String name = types.remove(0);
        Mnemonic mnemonic = Mnemonic.named(name).orElseThrow(() -> error("nothing is named " + name));
        if (types.size() > 2) {
            throw error(head + " has too many types");
        }
        boolean statesSource = types.size() == 2 || (types.size() == 1 && mnemonic.variant() instanceof Comparison);
        Type source = statesSource ? type(types.remove(0)) : null;
        Type result = types.isEmpty() ? null : type(types.getOnly());
        return new Term.Apply(
                mnemonic, source, result, flags.collect(this::flag).toImmutableSet(), arguments);
    }

    private Flag flag(String name) {
        return Lists.fixedSize
                .of(Flag.values())
                .detectOptional(flag -> flag.name().equalsIgnoreCase(name))
                .orElseThrow(() -> error("no flag is named " + name));
    }

    private Type type(String name) {
        return Optional.ofNullable(Mnemonic.ELEMENTS.get(name)).orElseThrow(() -> error("no type is named " + name));
    }

    private Term literal(BigInteger value) {
        return intern(value.toString(), new Term.Literal(value));
    }

    private Term computed(Builtin function, Term left, Term right) {
        return intern(function.spelling, new Term.Computed(function, Lists.immutable.of(left, right)));
    }

    private Term intern(String name, Term term) {
        StringBuilder key = new StringBuilder(name);
        for (Term argument : term.arguments()) {
            key.append(' ').append(ids.get(argument));
        }
        Term known = interned.putIfAbsent(key.toString(), term);
        if (known != null) {
            return known;
        }
        ids.put(term, ids.size());
        return term;
    }

    private InputException error(String what) {
        return new InputException(row.place, what);
    }
}
