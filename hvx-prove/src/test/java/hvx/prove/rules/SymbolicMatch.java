package hvx.prove.rules;

import static hvx.core.ir.Shapes.bits;
import static java.util.Objects.requireNonNull;

import hvx.core.api.Cpu;
import hvx.core.api.Target;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Opcode;
import hvx.core.ir.Operator;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.core.isa.HexagonOp;
import hvx.core.rules.Bindings;
import hvx.core.rules.Builtin;
import hvx.core.rules.Mnemonic;
import hvx.core.rules.Rule;
import hvx.core.rules.Term;
import hvx.core.rules.TypedPattern;
import hvx.prove.meaning.HexagonMeanings;
import hvx.prove.meaning.IntegerMeanings;
import hvx.prove.meaning.IrMeanings;
import hvx.prove.meaning.LaneRow;
import hvx.prove.term.BitVector;
import hvx.prove.term.Formulas;
import hvx.prove.term.Unknown;
import java.math.BigInteger;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;

/**
 * Every way in which a typed pattern can match: a formula for each part, and what the matcher has made sure of. An
 * input may be poison. An analysis may give any bound that is true of the values which are not.
 */
final class SymbolicMatch {
    /** The constants that a rule shifts numbers by are either all small, or not. Only a small distance gives a bounded number. */
    enum Distances {
        SMALL,
        NOT_ALL_SMALL
    }

    /** What the sizes of registers and of generic vectors are taken to be. */
    record Lengths(int vectorBytes, int lanes) {}

    final Formulas all;
    final Rule rule;
    final Lengths lengths;
    final Bindings types;
    final HexagonMeanings hexagon;
    final MutableList<BitVector> assumptions = Lists.mutable.empty();

    /** Where the divisions so far have undefined behaviour. */
    final MutableList<BitVector> undefined = Lists.mutable.empty();

    private final IdentityHashMap<Term, LaneRow> parts = new IdentityHashMap<>();
    private final IdentityHashMap<Term, String> names = new IdentityHashMap<>();
    private final MutableList<Runnable> checks = Lists.mutable.empty();
    private final GuardTerms guards;
    private final Distances sizes;

    SymbolicMatch(Formulas all, Rule rule, TypedPattern pattern, Lengths lengths, Distances sizes) {
        this.all = all;
        this.rule = rule;
        this.lengths = lengths;
        this.sizes = sizes;
        this.types = pattern.placeholders();
        this.hexagon = new HexagonMeanings(all, new Target(Cpu.V73, lengths.vectorBytes));
        this.guards = new GuardTerms(rule, pattern);
        pattern.flattened()
                .select(part -> part.term() instanceof Term.Variable)
                .each(part -> parts.computeIfAbsent(part.term(), absent -> input(part)));
        match(pattern);
        checks.each(Runnable::run);
        rule.guards().each(this::assume);
        rule.constants().each(constant -> assumeBounded(() -> number(constant).exists()));
        if (sizes == Distances.NOT_ALL_SMALL) {
            assumptions.add(all.allOf(guards.distances
                            .collect(each -> part(each).value())
                            .collect(value -> value.below(1L << distanceBits(value.width()))))
                    .not());
        }
    }

    private static int distanceBits(int width) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(width - 1);
    }

    LaneRow part(Term term) {
        return requireNonNull(find(term));
    }

    @Nullable
    LaneRow find(Term term) {
        return parts.get(
                term instanceof Term.Variable variable && variable.name().equals("root") ? rule.pattern() : term);
    }

    /** A generic vector has the lanes that {@link #lengths} says. The intrinsics' registers are bytes or bits. */
    int lanesOf(Type type) {
        if (!(type instanceof Type.Vector)) {
            return 1;
        }
        return isOnIntrinsics() ? Shapes.lanes(type) * lengths.vectorBytes / TypedPattern.VECTOR_BYTES : lengths.lanes;
    }

    boolean isOnIntrinsics() {
        return rule.pattern().mnemonic().variant() instanceof HexagonOp;
    }

    /** A number that has no bound may be anything. */
    LaneRow constant(Term term, Type type) {
        try {
            return LaneRow.of(lanesOf(type), number(term).at(bits(type)));
        } catch (Unknown unbounded) {
            return LaneRow.of(lanesOf(type), all.variable("unbounded " + nameOf(term), bits(type)));
        }
    }

    WholeNumber number(Term term) {
        BigInteger known = types.evaluate(term);
        if (known != null) {
            return WholeNumber.of(all, known);
        }
        return term instanceof Term.Computed computed
                ? compute(computed)
                : WholeNumber.of(part(term).value(), true);
    }

    private WholeNumber compute(Term.Computed computed) {
        if (computed.function().subject() != Builtin.Subject.NUMBERS) {
            return answer(computed);
        } else if (computed.function() == Builtin.EQUAL
                && computed.arguments().getFirst() instanceof Term.Computed count
                && count.function() == Builtin.POPCOUNT
                && BigInteger.ONE.equals(types.evaluate(computed.arguments().getLast()))) {
            return number(count.arguments().getOnly()).hasOneBit();
        }
        ListIterable<WholeNumber> operands = computed.arguments().collect(this::number);
        return computed.function() == Builtin.PICK
                ? operands.get(0).pick(operands.get(1), operands.get(2))
                : operands.getFirst().apply(computed.function(), operands.getLast());
    }

    /** One operation of a pattern, or of a generic replacement. */
    LaneRow apply(Term.Apply apply, Type type, List<LaneRow> operands) {
        Enum<?> variant = apply.mnemonic().variant();
        LaneRow first = operands.get(0);
        LaneRow last = operands.get(operands.size() - 1);
        if (variant instanceof HexagonOp op) {
            return IrMeanings.typed(hexagon.apply(op, operands).get(0), type);
        } else if (variant instanceof Comparison comparison) {
            return first.poisonedIf(last.poison())
                    .with(IntegerMeanings.compare(comparison, first.value(), last.value()));
        } else if (variant == Mnemonic.Helper.SPLAT || variant == Opcode.BITCAST) {
            return new LaneRow(lanesOf(type), first.value(), first.poison());
        } else if (variant == Opcode.SELECT) {
            return operands.get(1).orElse(first.value(), last).poisonedIf(first.poison());
        } else if (variant == Opcode.FREEZE) {
            return LaneRow.of(
                    first.lanes(),
                    first.poison().choose(all.variable("frozen " + nameOf(apply), first.width()), first.value()));
        } else if (apply.mnemonic().opcode().divides()) {
            undefined.add(IntegerMeanings.cannotDivide(variant == Opcode.SDIV || variant == Opcode.SREM, first, last));
        }
        return IntegerMeanings.apply(
                        variant == Mnemonic.Helper.OFFSET ? Opcode.ADD : (Operator) variant,
                        apply.flags()::contains,
                        operands,
                        bits(type))
                .orElseThrow(() -> Unknown.because("there is no formula for " + apply.mnemonic()));
    }

    private LaneRow input(TypedPattern part) {
        Term.Variable variable = (Term.Variable) part.term();
        int lanes = lanesOf(part.type());
        int width = bits(part.type());
        if (variable.wantsConstant()) {
            boolean isSmall = sizes == Distances.SMALL && guards.distances.contains(variable);
            return LaneRow.of(
                    lanes,
                    isSmall && width == 1
                            ? all.truth(false)
                            : all.variable(variable.name(), isSmall ? distanceBits(width) : width)
                                    .resized(width));
        } else if (lanes == 1) {
            return new LaneRow(
                    1, all.variable(variable.name(), width), all.variable(variable.name() + " is poison", 1));
        } else if (isOnIntrinsics()) {
            int unit = Math.min(width, Byte.SIZE);
            int count = lanes * width / unit;
            return LaneRow.of(count, all.function(variable.name(), unit, List.of(LaneRow.index(all, count))));
        }
        List<BitVector> lane = List.of(LaneRow.index(all, lanes));
        return new LaneRow(
                lanes,
                all.function(variable.name(), width, lane),
                all.function(variable.name() + " is poison", 1, lane));
    }

    private LaneRow match(TypedPattern part) {
        Term term = part.term();
        if (term instanceof Term.Computed) {
            assumeBounded(() -> number(term).exists());
        }
        LaneRow row = term.isConstant() ? constant(term, part.type()) : parts.get(term);
        if (row == null) {
            row = term instanceof Term.Apply apply ? operation(apply, part) : clause((Term.Choice) term, part);
            parts.put(term, row);
        }
        return row;
    }

    /** An instruction may have more flags than the pattern names. That matters where the replacement uses it again. */
    private LaneRow operation(Term.Apply apply, TypedPattern part) {
        LaneRow row =
                apply(apply, part.type(), part.parts().collect(this::match).castToList());
        boolean mayHaveFlags = !isOnIntrinsics() && apply.mnemonic().variant() != Mnemonic.Helper.SPLAT;
        return mayHaveFlags && !apply.equals(rule.pattern()) && contains(rule.replacement(), apply)
                ? row.poisonedIf(all.variable("a flag is broken in " + nameOf(apply), 1))
                : row;
    }

    private static boolean contains(Term whole, Term part) {
        return whole.equals(part)
                || (!whole.isConstant() && whole.arguments().anySatisfy(argument -> contains(argument, part)));
    }

    private LaneRow clause(Term.Choice choice, TypedPattern part) {
        Term.Clause clause = choice.clauses()
                .select(each -> each.body().equals(part.parts().getFirst().term())
                        && each.guards().equals(part.guards())
                        && each.fixed().size() == part.parts().size() - 1)
                .getOnly();
        LaneRow body = match(part.parts().getFirst());
        clause.fixed().forEachWithIndex((fixed, index) -> {
            LaneRow argument = match(part.parts().get(index + 1));
            assumptions.add(argument.poison()
                    .not()
                    .and(argument.value()
                            .equalTo(constant(fixed.constant(), part.type()).value())));
        });
        checks.add(() -> clause.guards().each(this::assume));
        return body;
    }

    private void assume(Term guard) {
        assumeBounded(() -> {
            WholeNumber holds = number(guard);
            return holds.exists().and(holds.isTrue());
        });
    }

    /** To assume less is safe. */
    private void assumeBounded(Supplier<BitVector> truth) {
        try {
            assumptions.add(truth.get());
        } catch (Unknown unbounded) {
            assumptions.add(all.truth(true));
        }
    }

    private WholeNumber answer(Term.Computed question) {
        Builtin function = question.function();
        if (function == Builtin.VECTOR_BYTES) {
            return WholeNumber.of(all, BigInteger.valueOf(lengths.vectorBytes));
        } else if (function.subject() == Builtin.Subject.TYPES) {
            throw new IllegalStateException("nothing tells " + nameOf(question));
        } else if (function.subject() == Builtin.Subject.TARGET
                || function == Builtin.SINGLE_USE
                || function == Builtin.IS_CONSTANT) {
            return WholeNumber.of(all.variable(nameOf(question), 1), false);
        }
        LaneRow subject = part(question.arguments().getOnly());
        boolean isSigned = function == Builtin.LEAST || function == Builtin.MOST;
        if (function != Builtin.POSSIBLE && guards.prefersTight(question)) {
            return WholeNumber.of(
                    subject.poison()
                            .choose(all.variable(nameOf(question) + " of poison", subject.width()), subject.value()),
                    isSigned);
        }
        BitVector bound = all.variable(nameOf(question), subject.width());
        BitVector isBroken =
                switch (function) {
                    case LEAST, ULEAST -> subject.value().less(bound, isSigned);
                    case MOST, UMOST -> bound.less(subject.value(), isSigned);
                    default -> subject.value().and(bound.not()).equalTo(0).not();
                };
        assumptions.add(isBroken.implies(subject.poison()));
        return WholeNumber.of(bound, isSigned);
    }

    /** No two terms get the same. */
    private String nameOf(Term term) {
        if (term instanceof Term.Variable variable) {
            return variable.name();
        } else if (!names.containsKey(term)) {
            boolean isQuestion = term instanceof Term.Computed computed
                    && computed.function().subject() != Builtin.Subject.NUMBERS;
            String name = isQuestion
                    ? ((Term.Computed) term).function().name().toLowerCase(Locale.ROOT)
                            + term.arguments().collect(this::nameOf).makeString("(", ", ", ")")
                    : (term instanceof Term.Apply apply ? apply.mnemonic() : "part") + "#" + names.size();
            names.put(term, name);
        }
        return requireNonNull(names.get(term));
    }
}
