package hvx.prove.meaning;

import hvx.core.analysis.Indexing;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Flag;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.IntrinsicTrait;
import hvx.core.ir.Leaf;
import hvx.core.ir.Opcode;
import hvx.core.ir.Operator;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.prove.term.BitVector;
import hvx.prove.term.Formulas;
import hvx.prove.term.Unknown;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.IntList;

/** What an instruction of the IR computes, if it touches no memory. An aggregate is a row for each of its leaves. */
public record IrMeanings(Formulas all, HexagonMeanings hexagon) {
    /**
     * The rows of its result.
     *
     * @param anything gives bits that the implementation may choose, for a row of a type
     */
    public List<LaneRow> apply(
            Instruction instruction,
            List<List<LaneRow>> operands,
            java.util.function.Function<Type, LaneRow> anything) {
        Type type = instruction.type();
        List<LaneRow> rows = operands.stream().flatMap(List::stream).toList();
        if (instruction.is(Opcode.EXTRACTVALUE) || instruction.is(Opcode.INSERTVALUE)) {
            return rearrange(instruction, operands);
        } else if (instruction.hexagonOp().isPresent() && !instruction.recastsPredicate()) {
            List<LaneRow> results = hexagon.apply(instruction.hexagonOp().get(), rows);
            return Leaf.of(type).collectWithIndex((leaf, index) -> typed(results.get(index), leaf.type()));
        } else if (instruction.has(IntrinsicTrait.OVERFLOW)) {
            Opcode opcode = (Opcode) instruction.intrinsic().base();
            LaneRow result = plain(opcode, rows);
            return List.of(
                    result,
                    result.with(IntegerMeanings.overflows(
                            opcode,
                            instruction.has(IntrinsicTrait.SIGNED),
                            rows.get(0).value(),
                            rows.get(1).value())));
        } else if (Type.isAggregate(type)) {
            throw unknown(instruction);
        }
        return List.of(
                switch (instruction.opcode()) {
                    case BITCAST -> rows.get(0).as(Shapes.bits(type));
                    case FREEZE ->
                        LaneRow.of(
                                rows.get(0).lanes(),
                                rows.get(0)
                                        .poison()
                                        .choose(
                                                anything.apply(type).value(),
                                                rows.get(0).value()));
                    case SELECT ->
                        rows.get(1)
                                .orElse(rows.get(0).value(), rows.get(2))
                                .poisonedIf(rows.get(0).poison());
                    case ICMP -> compare(instruction, rows.get(0), rows.get(1));
                    case GETELEMENTPTR -> address(instruction, rows);
                    case EXTRACTELEMENT ->
                        rows.get(0).lane(rows.get(1).value()).poisonedIf(isOutside(rows.get(1), rows.get(0)));
                    case INSERTELEMENT ->
                        LaneRow.tabulate(all, rows.get(0).lanes(), index -> rows.get(1)
                                .orElse(
                                        index.equalTo(rows.get(2).value().resized(Integer.SIZE)),
                                        rows.get(0).lane(index))
                                .poisonedIf(isOutside(rows.get(2), rows.get(0))));
                    case SHUFFLEVECTOR ->
                        shuffle(
                                rows.get(0).followedBy(rows.get(1)),
                                instruction.detail(Detail.Indices.class).values());
                    default -> other(instruction, rows);
                });
    }

    /** The same bits as a value of the type. A scalar predicate becomes a word. */
    public static LaneRow typed(LaneRow row, Type type) {
        return type instanceof Type.Vector
                ? row.as(Shapes.bits(type))
                : row.whole().with(row.whole().value().resized(Shapes.bits(type)));
    }

    private LaneRow other(Instruction instruction, List<LaneRow> rows) {
        int lanes = Shapes.lanes(instruction);
        if (instruction.has(IntrinsicTrait.IDENTITY) || instruction.calls(Intrinsic.EXPECT)) {
            return rows.get(0);
        } else if (instruction.recastsPredicate()) {
            return LaneRow.tabulate(all, lanes, index -> rows.get(0)
                    .lane(index.times(rows.get(0).lanes()).over(index.of(lanes))));
        } else if (instruction.calls(Intrinsic.VECTOR_REVERSE)) {
            return LaneRow.tabulate(
                    all, lanes, index -> rows.get(0).lane(index.of(lanes - 1).minus(index)));
        } else if (instruction.calls(Intrinsic.GET_ACTIVE_LANE_MASK)) {
            return LaneRow.of(
                            lanes,
                            LaneRow.index(all, lanes)
                                    .resized(Long.SIZE + 1)
                                    .plus(rows.get(0).value().resized(Long.SIZE + 1))
                                    .below(rows.get(1).value().resized(Long.SIZE + 1)))
                    .poisonedIf(rows.get(0).poison().or(rows.get(1).poison()));
        } else if (instruction.has(IntrinsicTrait.REDUCTION) && Shapes.isInteger(instruction)) {
            return IntStream.range(0, rows.get(0).lanes())
                    .mapToObj(rows.get(0)::lane)
                    .reduce((total, next) -> plain(instruction.intrinsic().base(), List.of(total, next)))
                    .orElseThrow();
        } else if (rows.isEmpty()) {
            throw unknown(instruction);
        }
        return IntegerMeanings.apply(instruction.operator(), instruction::has, rows, Shapes.bits(instruction))
                .orElseGet(() -> floats(instruction, rows));
    }

    /** {@code fmuladd} may be fused or not, and counts as fused. Fast-math flags only allow the candidate more. */
    private static LaneRow floats(Instruction instruction, List<LaneRow> rows) {
        Type[] types = {instruction.operand(0).type(), instruction.type()};
        if ((!Shapes.isFloat(instruction) && !Shapes.isFloat(instruction.operand(0)))
                || (instruction.is(Opcode.CALL) && !instruction.has(IntrinsicTrait.LANE_WISE))) {
            throw unknown(instruction);
        }
        String name = OpaqueFloats.nameOf(
                instruction.calls(Intrinsic.FMULADD) ? Intrinsic.FMA : instruction.operator(), types);
        return OpaqueFloats.apply(
                instruction.is(Opcode.FCMP) ? name + instruction.detail() : name, Shapes.bits(instruction), rows);
    }

    private static LaneRow plain(Operator operator, List<LaneRow> rows) {
        return IntegerMeanings.apply(operator, flag -> false, rows, rows.get(0).width())
                .orElseThrow();
    }

    private static LaneRow compare(Instruction instruction, LaneRow left, LaneRow right) {
        LaneRow result = left.poisonedIf(right.poison())
                .with(IntegerMeanings.compare(instruction.detail(Comparison.class), left.value(), right.value()));
        return instruction.has(Flag.SAMESIGN)
                ? result.poisonedIf(left.value().sign().xor(right.value().sign()))
                : result;
    }

    private LaneRow address(Instruction instruction, List<LaneRow> rows) {
        if (instruction.type() instanceof Type.Vector) {
            throw unknown(instruction);
        }
        BitVector sum = all.word(0);
        for (Indexing.Addend addend : Indexing.addends(instruction.detail(), instruction.operands())) {
            int position = instruction.operands().indexOf(addend.value());
            BitVector value = position < 0
                    ? all.word(((Constant.Int) addend.value()).value())
                    : rows.get(position).value();
            sum = sum.plus(value.resized(Integer.SIZE, true).times(addend.scale()));
        }
        return new LaneRow(1, sum, all.anyOf(rows.stream().map(LaneRow::poison).toList()));
    }

    private static BitVector isOutside(LaneRow index, LaneRow vector) {
        return index.poison()
                .or(index.value()
                        .resized(Math.max(index.width(), Integer.SIZE))
                        .below(vector.lanes())
                        .not());
    }

    /** A lane that is poison may hold what suits its neighbours, which keeps an even mask a sum. */
    private LaneRow shuffle(LaneRow both, IntList mask) {
        int first = Math.max(
                0,
                IntStream.range(0, mask.size())
                        .filter(at -> mask.get(at) >= 0)
                        .findFirst()
                        .orElse(0));
        int step = first + 1 < mask.size() && mask.get(first + 1) >= 0 ? mask.get(first + 1) - mask.get(first) : 1;
        List<BigInteger> picked = Shapes.listOf(
                mask.size(),
                at -> BigInteger.valueOf(Integer.toUnsignedLong(
                        mask.get(at) >= 0 ? mask.get(at) : mask.get(first) + step * (at - first))));
        List<BigInteger> missing =
                Shapes.listOf(mask.size(), at -> mask.get(at) < 0 ? BigInteger.ONE : BigInteger.ZERO);
        return LaneRow.tabulate(all, mask.size(), index -> both.lane(all.table(Integer.SIZE, picked, index))
                .poisonedIf(all.table(1, missing, index)));
    }

    private static List<LaneRow> rearrange(Instruction instruction, List<List<LaneRow>> operands) {
        IntList path = instruction.detail(Detail.Indices.class).values();
        MutableList<Leaf> leaves = Leaf.of(instruction.operand(0).type());
        int first = leaves.detectIndex(leaf -> leaf.path().size() >= path.size()
                && IntStream.range(0, path.size()).allMatch(at -> leaf.path().get(at) == path.get(at)));
        if (instruction.is(Opcode.EXTRACTVALUE)) {
            return first < 0
                    ? List.of()
                    : operands.get(0)
                            .subList(first, first + Leaf.of(instruction.type()).size());
        }
        List<LaneRow> result = new ArrayList<>(operands.get(0));
        IntStream.range(0, operands.get(1).size())
                .forEach(at -> result.set(first + at, operands.get(1).get(at)));
        return result;
    }

    public static Unknown unknown(Instruction instruction) {
        return Unknown.because("there is no formula for "
                + (instruction.calleeName().isEmpty()
                        ? "this '" + instruction.opcode() + "'"
                        : "@" + instruction.calleeName())
                + " at " + instruction.block().function().locate(instruction));
    }
}
