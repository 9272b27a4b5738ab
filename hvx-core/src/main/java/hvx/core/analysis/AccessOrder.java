package hvx.core.analysis;

import hvx.core.ir.Block;
import hvx.core.ir.Instruction;
import hvx.core.ir.Layout;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Function;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.ObjectIntMaps;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.primitive.MutableObjectIntMap;

/** Says how far an access may move within its block. It knows only the instructions that were there when it was made. */
public final class AccessOrder {
    /** An access moves past no more than this many that it might conflict with, which keeps the work linear. */
    private static final int MOST_PASSED = 256;

    /** Says whether a run that holds so many bytes has room for so many more. */
    public interface Room {
        boolean allows(long held, long more);
    }

    private record Family(Linear base, Type pointer, Type kind) {}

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

    public AccessOrder(Block block, Analyses analyses) {
        this.block = block;
        this.analyses = analyses;
        for (Instruction instruction : block.instructions()) {
            Effect effect = Effect.of(instruction);
            accesses.pass(instruction, effect.touchesMemory());
            writes.pass(instruction, effect.mayWrite());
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

    /** Finds the runs of several plain accesses, all of one kind, in which each starts where the one before it ends. */
    public ListIterable<ListIterable<Instruction>> runs(
            ListIterable<Instruction> candidates, Function<Instruction, Type> kind, Room room) {
        Map<Family, MutableList<Instruction>> families = new LinkedHashMap<>();
        for (Instruction access : candidates) {
            Family family = new Family(
                    address(access).symbolic(),
                    Effect.pointers(access).getOnly().type(),
                    kind.apply(access));
            families.computeIfAbsent(family, key -> Lists.mutable.empty()).add(access);
        }
        MutableList<ListIterable<Instruction>> runs = Lists.mutable.empty();
        for (MutableList<Instruction> family : families.values()) {
            MutableList<Instruction> run = Lists.mutable.empty();
            for (Instruction access : family.sortThisByInt(each -> address(each).constant())) {
                if (run.notEmpty()
                        && !(follows(access, run.getLast())
                                && room.allows(run.sumOfLong(AccessOrder::size), size(access)))) {
                    runs.add(run);
                    run = Lists.mutable.empty();
                }
                run.add(access);
            }
            runs.add(run);
        }
        return runs.select(run -> run.size() > 1);
    }

    /** Whether a plain access starts where another ends. */
    public boolean follows(Instruction access, Instruction before) {
        return address(access).minus(address(before)).asConstant().equals(OptionalInt.of((int) size(before)));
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
