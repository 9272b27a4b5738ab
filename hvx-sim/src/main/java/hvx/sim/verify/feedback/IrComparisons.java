package hvx.sim.verify.feedback;

import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Instruction;
import hvx.core.ir.IntrinsicTrait;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;
import hvx.sim.interpreter.state.OperandWatcher;
import hvx.sim.interpreter.value.MarkedBytes;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Records the comparisons of an interpreted run: compares, switches, minima and maxima, and Hexagon's own. */
public final class IrComparisons implements OperandWatcher {

    private static final Set<Detail.Comparison> UNSIGNED = EnumSet.range(Detail.Comparison.UGT, Detail.Comparison.ULE);
    private static final int WATCHED_CASES = 64;

    private final ComparisonLog comparisons;
    private final boolean recordsBranches;
    /** None for an instruction that compares nothing, or has been seen enough. */
    private final Map<Instruction, Optional<NumberType>> lanes = new HashMap<>();

    public IrComparisons(ComparisonLog comparisons, boolean isInput) {
        this.comparisons = comparisons;
        this.recordsBranches = isInput && comparisons.wantsBranches();
    }

    @Override
    public void before(Instruction instruction, Function<Value, MarkedBytes> values) {
        switch (instruction.opcode()) {
            case ICMP, FCMP, CALL ->
                lanes.computeIfAbsent(instruction, IrComparisons::comparedLane)
                        .ifPresent(lane -> compare(instruction, lane, values));
            case SWITCH -> choose(instruction, values.apply(instruction.operand(0)));
            case BR -> {
                if (recordsBranches && instruction.blocks().size() > 1) {
                    boolean holds = (values.apply(instruction.operand(0)).bytes()[0] & 1) != 0;
                    comparisons.turn(instruction, instruction.blocks().get(holds ? 0 : 1));
                }
            }
            default -> {}
        }
    }

    private void compare(Instruction instruction, NumberType lane, Function<Value, MarkedBytes> values) {
        // The operands of an intrinsic come after the predicate that it accumulates into, and before the callee.
        int first = instruction.callsIntrinsic() ? instruction.operandCount() - 3 : 0;
        MarkedBytes left = values.apply(instruction.operand(first));
        MarkedBytes right = values.apply(instruction.operand(first + 1));
        int size = lane.bytes();
        ComparisonLog.CompareId site = new ComparisonLog.CompareId(instruction, 0);
        comparisons.add(
                site,
                Math.min(left.size(), right.size()) / size,
                index -> new ComparedPair(lane, left.number(index * size, size), right.number(index * size, size)));
        if (!comparisons.wants(site)) {
            lanes.put(instruction, Optional.empty());
        }
    }

    private void choose(Instruction choice, MarkedBytes condition) {
        if (!NumberType.isNumber(choice.operand(0).type())) {
            return;
        }
        NumberType lane = NumberType.of(choice.operand(0).type());
        long value = condition.number(0, lane.bytes());
        int taken = 0;
        for (int index = 1; index < choice.operandCount(); index++) {
            long label = choice.operand(index) instanceof Constant.Int number ? number.unsigned() : 0;
            taken = label == value ? index : taken;
            if (index <= WATCHED_CASES) {
                comparisons.add(
                        new ComparisonLog.CompareId(choice, index), 1, only -> new ComparedPair(lane, value, label));
            }
        }
        if (recordsBranches) {
            comparisons.turn(choice, choice.blocks().get(taken));
        }
    }

    private static Optional<NumberType> comparedLane(Instruction instruction) {

        if (instruction.callsHexagon()) {
            return instruction
                    .hexagonOp()
                    .flatMap(HexagonOp::findForm)
                    .filter(form -> instruction.operandCount() >= 3)
                    .flatMap(CompareSyntax::of)
                    .filter(syntax -> syntax.kind() == CompareSyntax.Kind.PLAIN)
                    .map(CompareSyntax::lane);
        }
        boolean isExtremum =
                switch (instruction.intrinsic()) {
                    case MINNUM, MAXNUM, MINIMUM, MAXIMUM -> true;
                    default -> instruction.intrinsic().isExtreme();
                };
        if (!isExtremum && !(instruction.detail() instanceof Detail.Comparison)) {
            return Optional.empty();
        }
        NumberType lane = NumberType.of(instruction.operand(0).type());
        Type element = Type.scalarOf(instruction.operand(0).type());
        boolean isUnsigned = isExtremum
                ? !instruction.has(IntrinsicTrait.SIGNED)
                : UNSIGNED.contains(instruction.detail(Detail.Comparison.class));
        return element instanceof Type.Pointer || (element.equals(lane.type()) && lane.bits() > 1)
                ? Optional.of(new NumberType(lane.type(), !lane.isFloat() && (isUnsigned || lane.isUnsigned())))
                : Optional.empty();
    }
}
