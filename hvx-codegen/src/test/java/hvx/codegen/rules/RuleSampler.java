package hvx.codegen.rules;

import static hvx.core.ir.Shapes.bits;
import static java.util.Objects.requireNonNull;

import hvx.codegen.rules.SampleWriter.Confinement;
import hvx.core.analysis.KnownBits;
import hvx.core.api.Source;
import hvx.core.api.Target;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Numbers;
import hvx.core.isa.Form;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.Operand;
import hvx.core.meaning.Interval;
import hvx.core.rules.Bindings;
import hvx.core.rules.Builtin;
import hvx.core.rules.Match;
import hvx.core.rules.Operation;
import hvx.core.rules.Rule;
import hvx.core.rules.RuleContext;
import hvx.core.rules.RuleSet;
import hvx.core.rules.Term;
import hvx.core.rules.TypedPattern;
import hvx.core.text.IrReader;
import java.math.BigInteger;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;

/**
 * Turns a rule's pattern back into functions that it matches. Constants are drawn until the guards hold, and then pushed
 * to the edge of what the guards allow. Where a guard asks about a value, inputs are confined to the widest bounds that it takes.
 */
final class RuleSampler {
    private static final int CONSTANT_DRAWS = 4000;
    private static final int INPUT_DRAWS = 150;
    private static final int LONGEST_PUSH = 300;

    private final Rule rule;
    private final RuleSet rules;
    private final Target target;
    private final String attributes;
    private final Random random;
    private final ImmutableList<TypedPattern> typings;

    /** The rules must include this one. */
    RuleSampler(Rule rule, RuleSet rules, Target target, String attributes, long seed) {
        this.rule = rule;
        this.rules = rules;
        this.target = target;
        this.attributes = attributes;
        this.random = new Random(seed * 31 + rule.text().hashCode());
        this.typings = TypedPattern.of(rule).toList().shuffleThis(random).toImmutable();
    }

    /** Up to so many functions for different types and clauses, and for the edges enough more to push each constant both ways. */
    MutableList<String> samples(String name, int mostTypings, boolean seeksEdges) {
        int count = Math.max(
                Math.min(mostTypings, typings.size()),
                seeksEdges ? 2 * constantsOf(typings.getFirst()).size() : 0);
        MutableList<String> samples = Lists.mutable.empty();
        for (int index = 0; index < count && rule.existsOn(target); index++) {
            sample(typings.get(index % typings.size()), name + "." + index, seeksEdges ? index : -1)
                    .ifPresent(samples::add);
        }
        return samples;
    }

    /** The match of the rule in one of its samples. */
    static @Nullable Match match(Rule rule, RuleSet rules, Function sample, Target target) {
        Instruction root = sample.instructions().detect(each -> each.name().equals("root"));
        return rules.match(Operation.of(root), root, new RuleContext(target), found -> found.rule()
                .equals(rule));
    }

    /** A negative index leaves constants and bounds as they were drawn. */
    private Optional<String> sample(TypedPattern pattern, String name, int index) {
        MutableList<Term> guards =
                pattern.flattened().flatCollect(TypedPattern::guards).withAll(rule.guards());
        boolean confines = guards.anySatisfy(guard -> asks(guard, Builtin.Subject.VALUES));
        boolean needsTrial = confines || guards.anySatisfy(guard -> asks(guard, Builtin.Subject.TARGET));
        for (int draw = 0; draw < (confines ? INPUT_DRAWS : needsTrial ? 8 : 1); draw++) {
            Bindings constants = drawConstants(pattern, guards);
            if (constants == null) {
                break;
            }
            push(pattern, guards, constants, draw < INPUT_DRAWS / 3 ? index : -1);
            MutableList<BigInteger> edges = Lists.mutable.empty();
            guards.each(guard -> collectEdges(guard, constants, edges));
            IdentityHashMap<Term, Confinement> inputs = new IdentityHashMap<>();
            ListIterable<TypedPattern> confined = pattern.flattened()
                    .select(part -> confines
                            && part.term() instanceof Term.Variable
                            && !part.term().isConstant())
                    .select(part -> KnownBits.covers(part.type()) && bits(part.type()) > 1)
                    .distinctBy(TypedPattern::term);
            confined.each(input -> inputs.put(input.term(), confinement(bits(input.type()), edges)));
            Supplier<String> text =
                    () -> new SampleWriter(rule, constants, inputs, target).function(name, pattern, attributes);
            BooleanSupplier matches = () -> match(rule, rules, read(text.get()), target) != null;
            if (!needsTrial || matches.getAsBoolean()) {
                confined.select(input -> index >= 0).each(input -> widen(input, inputs, edges, matches));
                return Optional.of(text.get());
            }
        }
        return Optional.empty();
    }

    /** The numbers that a guard compares with, and their neighbours. */
    private static void collectEdges(Term term, Bindings constants, MutableList<BigInteger> edges) {
        BigInteger number = constants.evaluate(term);
        if (number == null) {
            term.arguments().each(argument -> collectEdges(argument, constants, edges));
        } else {
            edges.with(number).with(number.add(BigInteger.ONE)).with(number.subtract(BigInteger.ONE));
        }
    }

    private Confinement confinement(int bits, ListIterable<BigInteger> edges) {
        BigInteger first = random.nextBoolean() ? BigInteger.ZERO : number(bits);
        BigInteger second =
                random.nextBoolean() && edges.notEmpty() ? edges.get(random.nextInt(edges.size())) : number(bits);
        first = Numbers.signed(first, bits);
        second = Numbers.signed(second, bits);
        return new Confinement(first.min(second), first.max(second), random.nextInt(3) == 0 ? random.nextInt(bits) : 0);
    }

    /** Moves each bound of an input out to the farthest edge at which the rule still matches. */
    private static void widen(
            TypedPattern input,
            IdentityHashMap<Term, Confinement> inputs,
            ListIterable<BigInteger> edges,
            BooleanSupplier matches) {
        Interval all = Interval.signed(bits(input.type()));
        Confinement drawn = requireNonNull(inputs.get(input.term()));
        inputs.put(input.term(), new Confinement(drawn.least(), drawn.most(), 0));
        if (drawn.zeros() > 0 && !matches.getAsBoolean()) {
            inputs.put(input.term(), drawn);
        }
        for (int direction : new int[] {1, -1}) {
            Confinement start = requireNonNull(inputs.get(input.term()));
            BigInteger from = direction > 0 ? start.most() : start.least();
            MutableList<BigInteger> outward = edges.toList()
                    .with(all.min())
                    .with(all.max())
                    .select(edge -> edge.compareTo(from) == direction && new Interval(edge, edge).isWithin(all))
                    .distinct()
                    .sortThisBy(edge -> edge.subtract(from).abs());
            Confinement best = start;
            for (int near = 0, far = outward.size(); near < far; ) {
                int middle = (near + far) / 2;
                Confinement wider = start.including(outward.get(middle));
                inputs.put(input.term(), wider);
                if (matches.getAsBoolean()) {
                    best = wider;
                    near = middle + 1;
                } else {
                    far = middle;
                }
            }
            inputs.put(input.term(), best);
        }
    }

    private static Function read(String text) {
        return IrReader.read(new Source("sample.ll", text)).definitions().getOnly();
    }

    private @Nullable Bindings drawConstants(TypedPattern pattern, ListIterable<Term> guards) {
        Bindings bindings = pattern.placeholders();
        ListIterable<TypedPattern> constants = constantsOf(pattern);
        for (int draw = 0; draw < CONSTANT_DRAWS; draw++) {
            constants.each(each -> bindings.bind(each.term(), Numbers.of(each.type(), number(bits(each.type())))));
            for (Term guard : guards) {
                if (guard instanceof Term.Computed equation && equation.function() == Builtin.EQUAL) {
                    solve(equation, constants, bindings);
                }
            }
            if (allows(pattern, guards, bindings)) {
                return bindings;
            }
        }
        return null;
    }

    private static void solve(Term.Computed equation, ListIterable<TypedPattern> constants, Bindings bindings) {
        BigInteger wanted = bindings.evaluate(equation.arguments().getLast());
        for (TypedPattern constant : constants) {
            if (wanted != null && constant.term().equals(equation.arguments().getFirst())) {
                bindings.bind(constant.term(), Numbers.of(constant.type(), wanted));
            }
        }
    }

    /** Even indexes push a constant up and odd ones down. One that no guard bounds nearby stays as it was drawn. */
    private void push(TypedPattern pattern, ListIterable<Term> guards, Bindings bindings, int index) {
        ListIterable<TypedPattern> constants = constantsOf(pattern);
        if (index < 0 || index >= 2 * constants.size()) {
            return;
        }
        TypedPattern pushed = constants.get(index / 2);
        BigInteger start = requireNonNull(bindings.evaluate(pushed.term()));
        BigInteger last = start;
        for (int step = 0; step < LONGEST_PUSH; step++) {
            BigInteger next = last.add(BigInteger.valueOf(index % 2 == 0 ? 1 : -1));
            bindings.bind(pushed.term(), Numbers.of(pushed.type(), next));
            if (!allows(pattern, guards, bindings)) {
                start = last;
                break;
            }
            last = next;
        }
        bindings.bind(pushed.term(), Numbers.of(pushed.type(), start));
    }

    /** A shift by the width or more is poison, which would hide what the rule does. An immediate must fit its field. */
    private boolean allows(TypedPattern pattern, ListIterable<Term> guards, Bindings bindings) {
        return guards.noneSatisfy(guard -> BigInteger.ZERO.equals(bindings.evaluate(guard))
                        || (bindings.evaluate(guard) == null && isOnConstants(guard)))
                && rule.instructions().allSatisfy(instruction -> immediatesFit(instruction, bindings))
                && pattern.flattened().allSatisfy(part -> {
                    BigInteger amount = SampleWriter.shifts(part)
                            ? bindings.evaluate(part.parts().getLast().term())
                            : null;
                    return (amount == null
                                    || (amount.signum() >= 0
                                            && amount.compareTo(BigInteger.valueOf(bits(part.type()))) < 0))
                            && !(part.term() instanceof Term.Computed && bindings.evaluate(part.term()) == null);
                });
    }

    private static boolean immediatesFit(Term.Apply instruction, Bindings bindings) {
        List<Operand> operands = ((HexagonOp) instruction.mnemonic().variant())
                .findForm()
                .map(Form::arguments)
                .orElse(List.of());
        return IntStream.range(0, operands.size()).allMatch(index -> {
            Operand operand = operands.get(index);
            BigInteger value = bindings.evaluate(instruction.arguments().get(index));
            return operand.kind().isRegister()
                    || value == null
                    || (value.bitLength() < Integer.SIZE
                            && (operand.field().extendable() || operand.accepts(value.intValue())));
        });
    }

    private static boolean isOnConstants(Term guard) {
        return !asks(guard, Builtin.Subject.VALUES) && !asks(guard, Builtin.Subject.TARGET);
    }

    private static boolean asks(Term term, Builtin.Subject subject) {
        return term instanceof Term.Computed computed
                && (computed.function().subject() == subject
                        || term.arguments().anySatisfy(each -> asks(each, subject)));
    }

    /** Those that a clause's head fixes are left to the matcher. */
    private static ListIterable<TypedPattern> constantsOf(TypedPattern pattern) {
        if (pattern.term() instanceof Term.Variable variable) {
            return variable.wantsConstant() ? Lists.fixedSize.of(pattern) : Lists.fixedSize.empty();
        }
        return pattern.flattened()
                .select(part -> part.term() instanceof Term.Variable variable && variable.wantsConstant())
                .distinctBy(TypedPattern::term);
    }

    /** Small numbers, and those at or beside a power of two, often one that is the width of a lane. */
    private BigInteger number(int bits) {
        int exponent =
                random.nextBoolean() ? random.nextInt(bits) : (Byte.SIZE << random.nextInt(3)) - random.nextInt(2);
        BigInteger power = Numbers.power(exponent % bits);
        BigInteger magnitude =
                switch (random.nextInt(8)) {
                    case 0, 1 -> BigInteger.valueOf(random.nextInt(Math.min(bits, 32) + 2));
                    case 2 -> BigInteger.valueOf(random.nextInt(4));
                    case 3 -> power;
                    case 4, 5 -> power.subtract(BigInteger.ONE);
                    case 6 -> power.subtract(Numbers.power(random.nextInt(power.bitLength())));
                    default -> new BigInteger(1 + random.nextInt(bits), random);
                };
        return random.nextInt(4) > 0 ? magnitude : random.nextBoolean() ? magnitude.negate() : magnitude.not();
    }
}
