package hvx.codegen.shuffle;

import hvx.codegen.shuffle.route.RegisterBytes;
import hvx.core.ir.Block;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.map.MutableMap;
import org.eclipse.collections.api.set.MutableSet;

/**
 * Finds where the bytes come from of each value that one block makes by <i>steps</i>: shuffles, bitcasts, selects by a
 * constant, and moves of a lane between vectors. It stops at the block's edge, so that no work moves into a loop.
 */
final class Tracer {
    private final Origins leaves;
    private final boolean folds;
    private final MutableList<Instruction> steps = Lists.mutable.empty();
    private final MutableMap<Value, int[]> traced = Maps.mutable.empty();
    private final MutableMap<Value, int[]> untraced = Maps.mutable.empty();

    /** The steps that do more than name whole registers. */
    private final MutableSet<Value> working = Sets.mutable.empty();

    /** The steps whose bytes have passed a working step on the way, their own included. */
    private final MutableSet<Value> worked = Sets.mutable.empty();

    private boolean hasChains;

    /** @param folds whether to look through working steps too */
    Tracer(Block block, Origins leaves, boolean folds) {
        this.leaves = leaves;
        this.folds = folds;
        for (Instruction instruction : block.instructions()) {
            if (isStep(instruction)) {
                add(instruction);
            }
        }
    }

    /** The steps to replace: those that involve work, and that something other than a step still needs. */
    ListIterable<Instruction> roots() {
        MutableList<Instruction> roots = Lists.mutable.empty();
        MutableSet<Instruction> staying = Sets.mutable.empty();
        for (Instruction step : steps.asReversed()) {
            boolean isNeeded = isOpaque(step)
                    || step.users().anySatisfy(user -> !traced.containsKey(user) || staying.contains(user));
            if (isNeeded && worked.contains(step) && !isShort(step)) {
                roots.add(step);
            } else if (isNeeded) {
                staying.add(step);
            }
        }
        return roots.reverseThis();
    }

    int[] origins(Instruction step) {
        return traced.getIfAbsent(step, () -> leaves.of(step));
    }

    int workingSteps() {
        return working.size();
    }

    /** Whether a working step feeds another. */
    boolean hasChains() {
        return hasChains;
    }

    private void add(Instruction step) {
        boolean follows = step.operands().anySatisfy(operand -> worked.contains(operand) && !isOpaque(operand));
        if (!namesRegisters(step)) {
            working.add(step);
            hasChains |= follows;
        }
        if (follows || working.contains(step)) {
            worked.add(step);
        }
        steps.add(step);
        traced.put(step, trace(step));
    }

    private boolean isOpaque(Value step) {
        return !folds && working.contains(step) && !isShort(step);
    }

    private static boolean isShort(Value value) {
        return Origins.bytes(value.type()) <= Origins.SCALAR_BYTES;
    }

    private boolean isStep(Instruction instruction) {
        boolean routable = Origins.isRoutable(instruction.type());
        return switch (instruction.opcode()) {
            case SHUFFLEVECTOR ->
                routable
                        && Origins.isRoutable(instruction.operand(0).type())
                        && Shapes.splatted(instruction).isEmpty();
            case BITCAST ->
                routable && Origins.isRoutable(instruction.operand(0).type());
            case EXTRACTELEMENT -> Origins.isRoutable(instruction.operand(0).type()) && laneNamed(instruction, 1) >= 0;
            case INSERTELEMENT ->
                routable
                        && laneNamed(instruction, 2) >= 0
                        && (traced.containsKey(instruction.operand(1)) || Origins.isNumber(instruction.operand(1)))
                        && !instruction.users().allSatisfy(user -> Shapes.splatted(user)
                                .isPresent());
            case SELECT ->
                routable
                        && instruction.operand(0) instanceof Constant.Aggregate mask
                        && mask.elements().allSatisfy(Origins::isNumber);
            default -> false;
        };
    }

    /** Negative unless the operand is a constant within the first operand's lanes. */
    static int laneNamed(Instruction instruction, int operand) {
        return instruction.operand(operand) instanceof Constant.Int index
                        && Long.compareUnsigned(index.unsigned(), Shapes.lanes(instruction.operand(0))) < 0
                ? (int) index.unsigned()
                : -1;
    }

    private int[] trace(Instruction step) {
        int width = Origins.bytes(Type.scalarOf(step.type()));
        return switch (step.opcode()) {
            case BITCAST -> seen(step.operand(0));
            case EXTRACTELEMENT ->
                Arrays.copyOfRange(seen(step.operand(0)), laneNamed(step, 1) * width, (laneNamed(step, 1) + 1) * width);
            case INSERTELEMENT -> {
                int[] origins = seen(step.operand(0)).clone();
                System.arraycopy(seen(step.operand(1)), 0, origins, laneNamed(step, 2) * width, width);
                yield origins;
            }
            case SELECT -> {
                ListIterable<Constant> mask = ((Constant.Aggregate) step.operand(0)).elements();
                yield choose(step, 1, lane -> mask.get(lane).equals(Constant.TRUE) ? lane : mask.size() + lane);
            }
            default -> choose(step, 0, step.detail(Detail.Indices.class).values()::get);
        };
    }

    /** Takes lanes from two neighbouring operands, laid end to end. */
    private int[] choose(Instruction step, int firstOperand, IntUnaryOperator mask) {
        int width = Origins.bytes(Type.scalarOf(step.type()));
        int[] low = seen(step.operand(firstOperand));
        int[] high = step.operand(firstOperand + 1) instanceof Constant.Poison
                ? new int[0]
                : seen(step.operand(firstOperand + 1));
        int[] origins = new int[Origins.bytes(step.type())];
        Arrays.fill(origins, RegisterBytes.ANY);
        for (int lane = 0; lane < Shapes.lanes(step); lane++) {
            int start = mask.applyAsInt(lane) * width;
            if (start >= 0 && start < low.length + high.length) {
                System.arraycopy(start < low.length ? low : high, start % low.length, origins, lane * width, width);
            }
        }
        return origins;
    }

    private int[] seen(Value value) {
        int[] origins = isOpaque(value) ? null : traced.get(value);
        return origins == null ? untraced.getIfAbsentPut(value, () -> leaves.of(value)) : origins;
    }

    /** Whether each register of the result is one of an operand's. */
    private boolean namesRegisters(Instruction step) {
        if (!step.is(Opcode.SHUFFLEVECTOR)) {
            return step.is(Opcode.BITCAST) || step.is(Opcode.EXTRACTELEMENT);
        }
        IntList mask = step.detail(Detail.Indices.class).values();
        int present = Shapes.lanes(step.operand(0));
        int perRegister = leaves.circuit().vectorBytes() / Origins.bytes(Type.scalarOf(step.type()));
        for (int first = 0; first < mask.size(); first += perRegister) {
            int[] lanes = IntStream.range(first, Math.min(mask.size(), first + perRegister))
                    .filter(lane -> mask.get(lane) >= 0)
                    .toArray();
            for (int lane : lanes) {
                int chosen = mask.get(lane);
                if (chosen % present % perRegister != lane % perRegister
                        || chosen - lane != mask.get(lanes[0]) - lanes[0]) {
                    return false;
                }
            }
        }
        return true;
    }
}
