package hvx.sim.verify.feedback;

import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Instruction;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.isa.Intrinsic;
import hvx.core.isa.Intrinsics;
import hvx.sim.interpreter.Contents;
import hvx.sim.interpreter.OperandWatcher;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Records the comparisons of an interpreted run: compares, switches, minima and maxima, and Hexagon's own. */
public final class IrComparisons implements OperandWatcher {
    private static final Pattern EXTREMUM = Pattern.compile("llvm\\.[su]?(min|max)(num|imum)?\\..*");
    private static final int WATCHED_CASES = 64;

    private final Comparisons comparisons;
    private final boolean recordsBranches;
    /** None for an instruction that compares nothing, or has been seen enough. */
    private final Map<Instruction, Optional<Lane>> lanes = new HashMap<>();

    public IrComparisons(Comparisons comparisons, boolean isInput) {
        this.comparisons = comparisons;
        this.recordsBranches = isInput && comparisons.wantsBranches();
    }

    @Override
    public void before(Instruction instruction, Function<Value, Contents> values) {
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

    private void compare(Instruction instruction, Lane lane, Function<Value, Contents> values) {
        // The operands of an intrinsic come after the predicate that it accumulates into, and before the callee.
        int first = instruction.calleeName().isEmpty() ? 0 : instruction.operandCount() - 3;
        Contents left = values.apply(instruction.operand(first));
        Contents right = values.apply(instruction.operand(first + 1));
        int size = lane.bytes();
        Comparisons.Site site = new Comparisons.Site(instruction, 0);
        comparisons.add(
                site,
                Math.min(left.size(), right.size()) / size,
                index -> new Operands(lane, left.number(index * size, size), right.number(index * size, size)));
        if (!comparisons.wants(site)) {
            lanes.put(instruction, Optional.empty());
        }
    }

    private void choose(Instruction choice, Contents condition) {
        if (!Lane.isNumber(choice.operand(0).type())) {
            return;
        }
        Lane lane = Lane.of(choice.operand(0).type());
        long value = condition.number(0, lane.bytes());
        int taken = 0;
        for (int index = 1; index < choice.operandCount(); index++) {
            long label = choice.operand(index) instanceof Constant.Int number ? number.unsigned() : 0;
            taken = label == value ? index : taken;
            if (index <= WATCHED_CASES) {
                comparisons.add(new Comparisons.Site(choice, index), 1, only -> new Operands(lane, value, label));
            }
        }
        if (recordsBranches) {
            comparisons.turn(choice, choice.blocks().get(taken));
        }
    }

    private static Optional<Lane> comparedLane(Instruction instruction) {
        String callee = instruction.calleeName();
        if (instruction.callsHexagon()) {
            return Intrinsics.find(callee)
                    .flatMap(Intrinsic::form)
                    .filter(form -> instruction.operandCount() >= 3)
                    .flatMap(CompareSyntax::of)
                    .filter(syntax -> syntax.kind() == CompareSyntax.Kind.PLAIN)
                    .map(CompareSyntax::lane);
        }
        boolean isExtremum = EXTREMUM.matcher(callee).matches();
        if (!isExtremum && !(instruction.detail() instanceof Detail.Comparison)) {
            return Optional.empty();
        }
        Lane lane = Lane.of(instruction.operand(0).type());
        Type element = Type.scalarOf(instruction.operand(0).type());
        boolean isUnsigned = isExtremum
                ? callee.startsWith("llvm.u")
                : instruction.detail(Detail.Comparison.class).name().startsWith("U");
        return element instanceof Type.Pointer || (element.equals(lane.type()) && lane.bits() > 1)
                ? Optional.of(new Lane(lane.type(), !lane.isFloat() && (isUnsigned || lane.isUnsigned())))
                : Optional.empty();
    }
}
