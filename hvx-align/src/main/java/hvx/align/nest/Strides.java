package hvx.align.nest;

import hvx.core.analysis.Indexing;
import hvx.core.analysis.Linear;
import hvx.core.graph.Loop;
import hvx.core.ir.Block;
import hvx.core.ir.Constant;
import hvx.core.ir.Flag;
import hvx.core.ir.Instruction;
import hvx.core.ir.Numbers;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.OptionalInt;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.factory.primitive.ObjectLongMaps;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.map.primitive.MutableObjectLongMap;
import org.eclipse.collections.api.set.MutableSet;
import org.eclipse.collections.api.set.primitive.LongSet;

/**
 * How each value of a nest differs between neighbouring iterations of its outermost loop, when those run in step: not at
 * all, by a constant <i>stride</i>, or in any way. Only words and pointers have a stride other than zero.
 */
public final class Strides {
    private static final long VARIES = Long.MAX_VALUE;

    private final Nest nest;
    private final MutableObjectLongMap<Value> strides = ObjectLongMaps.mutable.empty();
    private final MutableSet<Block> divergent = Sets.mutable.empty();

    /** The fixed point starts optimistic, so the phi of an inner loop keeps the stride of its start if it can. */
    public Strides(Nest nest) {
        this.nest = nest;
        boolean changed = true;
        while (changed) {
            changed = nest.blocks().count(this::update) > 0;
        }
        for (Block block : nest.blocks().drop(1)) {
            Loop<Block> level = nest.level(block);
            Instruction branch = Nest.latch(level).terminator();
            Obstacle.RAGGED_NEST.unless(
                    !level.header().equals(block)
                            || (isUniform(branch.operand(0))
                                    && isUniform(nest.sources(block).getOnly(), block)),
                    branch);
        }
    }

    public OptionalInt of(Value value) {
        return varies(value) ? OptionalInt.empty() : OptionalInt.of((int) strides.get(value));
    }

    public boolean varies(Value value) {
        return strides.get(value) == VARIES;
    }

    public boolean isUniform(Value value) {
        return strides.get(value) == 0;
    }

    /** Whether some iterations may run the block while their neighbours do not. */
    public boolean isDivergent(Block block) {
        return divergent.contains(block);
    }

    private boolean isUniform(Block from, Block to) {
        Instruction branch = from.terminator();
        boolean leavesLoop = !nest.level(from).contains(nest.level(to));
        return leavesLoop || (!isDivergent(from) && (branch.operandCount() == 0 || isUniform(branch.operand(0))));
    }

    private boolean isReachedAlike(Block block) {
        return nest.sources(block).allSatisfy(from -> isUniform(from, block));
    }

    private boolean update(Block block) {
        boolean changed = !nest.alwaysRuns(block) && !isReachedAlike(block) && divergent.add(block);
        for (Instruction instruction : block.instructions()) {
            long found = transfer(instruction);
            long stride = strides.getIfAbsent(instruction, found) == found ? found : VARIES;
            changed |= !strides.containsKey(instruction) || strides.get(instruction) != stride;
            strides.put(instruction, stride);
        }
        return changed;
    }

    private long transfer(Instruction instruction) {
        ListIterable<Value> operands = instruction.operands();
        if (instruction.is(Opcode.PHI)) {
            return ofPhi(instruction);
        } else if (operands.allSatisfy(this::isUniform)) {
            return instruction.opcode().divides() && isDivergent(instruction.block()) ? VARIES : 0;
        } else if (operands.anySatisfy(this::varies)
                || !(instruction.type().equals(Type.I32) || instruction.type() instanceof Type.Pointer)) {
            return VARIES;
        }
        int first = (int) strides.get(operands.getFirst());
        int last = (int) strides.get(operands.getLast());
        Value right = operands.getLast();
        return switch (instruction.opcode()) {
            case ADD -> first + last;
            case OR -> instruction.has(Flag.DISJOINT) ? first + last : VARIES;
            case SUB -> first - last;
            case XOR -> Numbers.is(right, -1) ? -first : VARIES;
            case MUL -> right instanceof Constant.Int factor ? (int) (first * factor.value()) : VARIES;
            case SHL -> right instanceof Constant.Int amount ? first << amount.value() : VARIES;
            case PTRTOINT, INTTOPTR -> first;
            case SELECT -> isUniform(operands.getFirst()) && strides.get(operands.get(1)) == last ? last : VARIES;
            case GETELEMENTPTR ->
                (int) Indexing.addends(instruction.detail(), operands)
                        .sumOfLong(addend -> strides.get(addend.value()) * addend.scale());
            default -> VARIES;
        };
    }

    private long ofPhi(Instruction phi) {
        if (phi.block().equals(nest.header())) {
            OptionalInt step = nest.step(phi).map(Linear::asConstant).orElse(OptionalInt.empty());
            return step.isPresent() ? step.getAsInt() : VARIES;
        }
        LongSet given = phi.operands()
                .select(value -> !nest.defines(value) || strides.containsKey(value))
                .collectLong(strides::get)
                .toSet();
        return given.size() == 1 && (nest.isHeaderPhi(phi) || isReachedAlike(phi.block())) ? given.max() : VARIES;
    }
}
