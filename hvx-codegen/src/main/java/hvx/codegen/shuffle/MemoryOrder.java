package hvx.codegen.shuffle;

import hvx.core.analysis.Analyses;
import hvx.core.analysis.Effect;
import hvx.core.analysis.Linear;
import hvx.core.ir.Block;
import hvx.core.ir.Instruction;
import hvx.core.ir.Layout;
import hvx.core.ir.Opcode;
import java.util.OptionalInt;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.ObjectIntMaps;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.primitive.MutableObjectIntMap;

/** Says how far an access may move within its block. It knows only the instructions that were there when it was made. */
public final class MemoryOrder {
    /** An access moves past no more than this many that it might conflict with, which keeps the work linear. */
    private static final int MOST_PASSED = 256;

    private final Block block;
    private final Analyses analyses;
    private final Timeline accesses = new Timeline();
    private final Timeline writes = new Timeline();

    /** Some of the block's instructions, and how many of them come before each. */
    private static final class Timeline {
        final MutableList<Instruction> members = Lists.mutable.empty();
        final MutableObjectIntMap<Instruction> earlier = ObjectIntMaps.mutable.empty();

        void pass(Instruction instruction, boolean isMember) {
            earlier.put(instruction, members.size());
            if (isMember) {
                members.add(instruction);
            }
        }

        MutableList<Instruction> between(Instruction one, Instruction other) {
            int first = earlier.getOrThrow(one);
            int second = earlier.getOrThrow(other);
            return members.subList(Math.min(first, second), Math.max(first, second));
        }
    }

    public MemoryOrder(Block block, Analyses analyses) {
        this.block = block;
        this.analyses = analyses;
        for (Instruction instruction : block.instructions()) {
            Effect effect = Effect.of(instruction);
            accesses.pass(instruction, effect.touchesMemory());
            writes.pass(instruction, effect.touchesMemory() && effect != Effect.READ);
        }
    }

    /** Whether a plain access may run just before another instruction, earlier or later, instead. */
    public boolean canMove(Instruction access, Instruction before) {
        if (!access.block().equals(block) || !before.block().equals(block)) {
            return false;
        }
        MutableList<Instruction> passed =
                (Effect.of(access) == Effect.READ ? writes : accesses).between(access, before);
        return passed.size() <= MOST_PASSED
                && passed.allSatisfy(other -> other.equals(access) || areApart(access, other));
    }

    public boolean areApart(Instruction first, Instruction second) {
        if (isPlain(first) && isPlain(second)) {
            OptionalInt distance = address(second).minus(address(first)).asConstant();
            if (distance.isPresent()) {
                return distance.getAsInt() >= size(first) || distance.getAsInt() <= -size(second);
            }
        }
        return analyses.aliasing().areApart(first, second);
    }

    /** Whether it is a load or store that is neither volatile nor atomic. */
    public static boolean isPlain(Instruction instruction) {
        return (instruction.is(Opcode.LOAD) || instruction.is(Opcode.STORE))
                && Effect.of(instruction) != Effect.BARRIER;
    }

    public Linear address(Instruction access) {
        return analyses.evolution().of(Effect.pointers(access).getOnly());
    }

    public static long size(Instruction access) {
        return Layout.storeSize(access.accessedType());
    }
}
