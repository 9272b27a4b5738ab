package hvx.prove.rules;

import static hvx.core.ir.Shapes.bits;
import static java.util.Objects.requireNonNull;

import hvx.core.ir.Constant;
import hvx.core.ir.Type;
import hvx.core.isa.Form;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.Operand;
import hvx.core.rules.Builtin;
import hvx.core.rules.Inference;
import hvx.core.rules.Mnemonic;
import hvx.core.rules.Rule;
import hvx.core.rules.Term;
import hvx.core.rules.TypedPattern;
import hvx.prove.meaning.LaneRow;
import hvx.prove.term.BitVector;
import hvx.prove.term.Unknown;
import java.math.BigInteger;
import java.util.IdentityHashMap;
import java.util.List;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/**
 * What the right side of a rule computes, as the emitter of its kind reads it. The result has the lanes of the root, so
 * that the two can be compared.
 */
final class SymbolicReplacement {
    /** Where an instruction gets an immediate that it cannot take. Only the scalar selector looks out for that. */
    final MutableList<BitVector> misfits = Lists.mutable.empty();

    private final SymbolicMatch match;
    private final IdentityHashMap<Term, List<LaneRow>> made = new IdentityHashMap<>();

    SymbolicReplacement(SymbolicMatch match) {
        this.match = match;
    }

    /** The root as the replacement must give it: in its register, if the replacement is of machine instructions. */
    LaneRow wanted(Type root) {
        LaneRow source = match.part(match.rule.pattern());
        if (match.rule.kind() == Rule.Kind.GENERIC || match.isOnIntrinsics() || bits(root) != 1) {
            return source;
        }
        return source.with(source.value()
                .resized(match.rule.kind() == Rule.Kind.SCALAR ? Byte.SIZE : laneBits() / Byte.SIZE, true));
    }

    LaneRow found(Type root) {
        int width = wanted(root).width();
        if (match.rule.kind() == Rule.Kind.GENERIC) {
            return generic(match.rule.replacement(), root).as(width);
        }
        LaneRow result = machine(match.rule.replacement(), Integer.SIZE);
        if (!(root instanceof Type.Vector)) {
            return result.with(result.value().resized(width));
        }
        LaneRow lanes = result.as(width);
        int count = lanes.lanes();
        return match.isOnIntrinsics() || width <= laneBits()
                ? lanes
                : LaneRow.tabulate(
                        match.all,
                        count,
                        index -> lanes.lane(index.over(index.of(2))
                                .plus(index.modulo(index.of(2)).times(count / 2))));
    }

    private LaneRow generic(Term term, Type type) {
        if (term.isConstant()) {
            return match.constant(term, type);
        }
        LaneRow matched = match.find(term);
        if (matched == null && !made.containsKey(term)) {
            Term.Apply apply = (Term.Apply) term;
            List<LaneRow> operands = new Inference(match.types, TypedPattern.VECTOR_BYTES)
                    .operandsOf(apply, type)
                    .collectWithIndex(
                            (wanted, index) -> generic(apply.arguments().get(index), wanted))
                    .castToList();
            made.put(term, List.of(match.apply(apply, type, operands)));
            match.types.bind(term, new Constant.Opaque(type, ""));
        }
        return matched != null ? matched : requireNonNull(made.get(term)).get(0);
    }

    /** A register holds some bits even for poison. */
    private LaneRow machine(Term term, int ofConstant) {
        if (term.isConstant() && !(term instanceof Term.Variable && match.rule.kind() == Rule.Kind.SCALAR)) {
            return match.constant(term, new Type.Int(ofConstant));
        } else if (term instanceof Term.Variable variable) {
            return register(variable);
        } else if (term instanceof Term.Routine routine) {
            throw Unknown.because("it calls " + routine.name());
        }
        Term.Apply apply = (Term.Apply) term;
        Term first = apply.arguments().getFirst();
        if (!(apply.mnemonic().variant() instanceof Mnemonic.Helper helper)) {
            return results(apply).get(0);
        }
        return switch (helper) {
            case SECOND -> results((Term.Apply) first).get(1);
            case REPEAT ->
                repeated(
                                machine(first, Integer.SIZE),
                                requireNonNull(match.types.evaluate(
                                                apply.arguments().getLast()))
                                        .intValue(),
                                Integer.SIZE)
                        .whole();
            default ->
                half(
                        first.isConstant() ? match.constant(first, Type.I64) : machine(first, Long.SIZE),
                        helper == Mnemonic.Helper.HIGH ? 1 : 0);
        };
    }

    private List<LaneRow> results(Term.Apply apply) {
        if (!made.containsKey(apply)) {
            HexagonOp op = (HexagonOp) apply.mnemonic().variant();
            List<Operand> operands = op.findForm().map(Form::arguments).orElse(List.of());
            List<LaneRow> arguments = apply.arguments()
                    .collectWithIndex((argument, index) -> operands.isEmpty()
                            ? machine(argument, Integer.SIZE)
                            : argument(argument, operands.get(index)))
                    .castToList();
            made.put(apply, match.hexagon.apply(op, arguments));
        }
        return requireNonNull(made.get(apply));
    }

    private LaneRow argument(Term term, Operand operand) {
        if (!operand.kind().isRegister()) {
            WholeNumber number = match.number(term);
            BitVector fits = operand.field().extendable()
                    ? isWithin(number, Integer.MIN_VALUE, Integer.MAX_VALUE)
                    : isWithin(
                                    number,
                                    operand.field().minimum(),
                                    operand.field().maximum())
                            .and(number.at(Integer.SIZE)
                                    .and(match.all.word((1L << operand.field().scale()) - 1))
                                    .equalTo(0));
            if (match.rule.kind() == Rule.Kind.SCALAR) {
                match.assumptions.add(fits);
            } else {
                misfits.add(fits.not());
            }
            return LaneRow.of(number.at(Integer.SIZE));
        }
        LaneRow value = machine(term, operand.kind() == Operand.Kind.SCALAR_PAIR ? Long.SIZE : Integer.SIZE);
        return operand.kind() == Operand.Kind.VECTOR && value.lanes() == 1
                ? repeated(value, laneBits(), Byte.SIZE * match.lengths.vectorBytes())
                : value;
    }

    private BitVector isWithin(WholeNumber number, int least, int most) {
        return number.apply(Builtin.AT_LEAST, WholeNumber.of(match.all, BigInteger.valueOf(least)))
                .isTrue()
                .and(number.apply(Builtin.AT_MOST, WholeNumber.of(match.all, BigInteger.valueOf(most)))
                        .isTrue());
    }

    private LaneRow register(Term.Variable variable) {
        LaneRow value =
                LaneRow.of(match.part(variable).lanes(), match.part(variable).value());
        int count = value.lanes();
        if (count == 1) {
            return LaneRow.of(scalar(variable, value.value()));
        } else if (match.isOnIntrinsics() || value.width() == laneBits()) {
            return value;
        } else if (value.width() == 1) {
            return value.with(value.value().resized(laneBits() / Byte.SIZE, true))
                    .as(1);
        }
        // The even lanes are the low half of a pair.
        return LaneRow.tabulate(
                match.all,
                count,
                index -> value.lane(index.modulo(index.of(count / 2)).times(2).plus(index.over(index.of(count / 2)))));
    }

    /** Vector selection extends a narrow scalar. Elsewhere it has anything in its upper bits, but a predicate's are all alike. */
    private BitVector scalar(Term.Variable variable, BitVector value) {
        int unused = -value.width() & (Integer.SIZE - 1);
        if (match.rule.kind() == Rule.Kind.VECTOR || unused == 0) {
            return value.resized(value.width() + unused);
        }
        return value.width() == 1
                ? value.resized(Byte.SIZE, true)
                : match.all.variable("above " + variable.name(), unused).above(value);
    }

    private static LaneRow half(LaneRow pair, int index) {
        return pair.lanes() == 1
                ? pair.as(pair.width() / 2).lane(index)
                : pair.window(index * pair.lanes() / 2, pair.lanes() / 2);
    }

    private static LaneRow repeated(LaneRow scalar, int bits, int total) {
        return LaneRow.of(total / bits, scalar.value().bits(0, bits));
    }

    /** Of the narrowest vectors of a vector rule. */
    private int laneBits() {
        return Byte.SIZE * match.lengths.vectorBytes() / match.lengths.lanes();
    }
}
