package hvx.core.loop;

import hvx.core.analysis.Effect;
import hvx.core.analysis.Evolution;
import hvx.core.analysis.Guards;
import hvx.core.analysis.Linear;
import hvx.core.analysis.TripCount;
import hvx.core.graph.Loop;
import hvx.core.ir.Block;
import hvx.core.ir.Builder;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.Layout;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.OptionalInt;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.factory.primitive.ObjectIntMaps;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.primitive.MutableObjectIntMap;
import org.eclipse.collections.api.set.MutableSet;

/**
 * Computes each loop's trip count ahead of it, for a hardware loop to use, and names it in the latch by a call of
 * {@code llvm.set.loop.iterations}. Code after the loop gets a formula for the last value of any counter
 * that the loop would keep for it
 * alone.
 */
public final class LoopCounts {

    private record Leftover(Instruction value, int step) {}

    private record Plan(
            LoopShape shape,
            FirstIteration first,
            TripCount count,
            boolean isShort,
            ListIterable<Leftover> leftovers) {}

    private final Inductions analyses;
    private final MutableSet<Loop<Block>> leftEarly = Sets.mutable.empty();
    private final MutableObjectIntMap<Loop<Block>> widestStride = ObjectIntMaps.mutable.empty();

    private LoopCounts(Inductions analyses) {
        this.analyses = analyses;
    }

    public static void run(Function function) {
        Inductions analyses = Inductions.of(function);
        LoopCounts counts = new LoopCounts(analyses);
        analyses.flow().reversePostOrder().each(counts::survey);
        Guards guards = new Guards(analyses.flow());
        MutableList<Plan> plans = Lists.mutable.empty();
        for (Loop<Block> loop : analyses.loops().all()) {
            LoopShape.of(loop, analyses.flow(), analyses.loops())
                    .flatMap(counts::plan)
                    .ifPresent(plans::add);
        }
        MutableList<Optional<Value>> trips = plans.collect(
                plan -> plan.count().emitExact(plan.shape().ahead(), plan.first()::value, guards, plan.isShort()));
        plans.forEachInBoth(trips, (plan, count) -> count.ifPresent(value -> apply(plan, value)));
    }

    /** The count that an instruction names, if it is a mark. */
    public static Optional<Value> named(Instruction instruction) {
        return instruction.calls(Intrinsic.SET_LOOP_ITERATIONS)
                        && instruction.operand(0).type().equals(Type.I32)
                ? Optional.of(instruction.operand(0))
                : Optional.empty();
    }

    private void survey(Block block) {
        Loop<Block> around = analyses.loops().around(block);
        boolean hasBarrier =
                around != null && block.instructions().anySatisfy(each -> Effect.of(each) == Effect.BARRIER);
        for (Loop<Block> loop = around; loop != null; loop = loop.parent()) {
            Loop<Block> current = loop;
            if (hasBarrier
                    || (!block.successors().contains(loop.header())
                            && !block.successors()
                                    .allSatisfy(next -> analyses.loops().contains(current, next)))) {
                leftEarly.add(loop);
            }
        }
        if (around != null && around.header().equals(block)) {
            for (Instruction access :
                    block.instructions().select(each -> each.is(Opcode.LOAD) || each.is(Opcode.STORE))) {
                int stride = Math.abs(analyses.evolution()
                        .constantStep(Effect.pointers(access).getFirst(), around)
                        .orElse(0));
                widestStride.updateValue(around, 0, widest -> Math.max(widest, stride));
            }
        }
    }

    private Optional<Plan> plan(LoopShape shape) {
        Loop<Block> loop = shape.loop();
        Instruction branch = shape.latch().terminator();
        if (!branch.is(Opcode.BR)
                || !loop.equals(analyses.loops().around(shape.latch()))
                || branch.blocks().allSatisfy(next -> analyses.loops().contains(loop, next))) {
            return Optional.empty();
        }
        FirstIteration first = shape.firstIteration(analyses.loops());
        return TripCount.of(branch, loop, analyses.evolution())
                .filter(count -> count.isExact() && first.canCompute(branch.operand(0)) && meetsLimit(count, shape))
                // No access can go all the way round the address space, so a counter that is no faster cannot either.
                .map(count -> new Plan(
                        shape,
                        first,
                        count,
                        widestStride.get(loop) >= Math.abs(count.step()),
                        leftEarly.contains(loop)
                                ? Lists.immutable.empty()
                                : loop.header()
                                        .phis()
                                        .flatCollect(phi -> leftovers(phi, shape, first))
                                        .distinct()));
    }

    /** A counter may step over its limit, in a loop that has another way to end. */
    private boolean meetsLimit(TripCount count, LoopShape shape) {
        Evolution evolution = analyses.evolution();
        Linear distance = evolution.of(count.counter()).minus(evolution.of(count.limit()));
        return !count.mayMissLimit()
                || !leftEarly.contains(shape.loop())
                || (count.comparison() == Comparison.NE
                        && analyses.lowBits()
                                        .of(distance, shape.latch().terminator())
                                        .alignment()
                                >= Math.abs(count.step()));
    }

    /** The values after the loop that come from a phi, if the loop itself needs the phi only to count. */
    private ListIterable<Leftover> leftovers(Instruction phi, LoopShape shape, FirstIteration first) {
        Instruction branch = shape.latch().terminator();
        MutableList<Leftover> leftovers = Lists.mutable.empty();
        MutableSet<Instruction> seen = Sets.mutable.of(phi);
        for (Deque<Instruction> pending = new ArrayDeque<>(seen); !pending.isEmpty(); ) {
            Instruction value = pending.pop();
            if (value.equals(branch.operand(0)) && value.users().size() == 1) {
                continue;
            }
            OptionalInt step = analyses.evolution().constantStep(value, shape.loop());
            if (step.isEmpty() || Layout.bits(value.type()) != Integer.SIZE || !first.canCompute(value)) {
                return Lists.immutable.empty();
            } else if (!value.users().allSatisfy(first::isInside)) {
                leftovers.add(new Leftover(value, step.getAsInt()));
            }
            value.users().select(user -> first.isInside(user) && seen.add(user)).each(pending::push);
        }
        return leftovers;
    }

    private static void apply(Plan plan, Value trips) {
        Builder.before(plan.shape().latch().terminator()).call(Intrinsic.SET_LOOP_ITERATIONS, Type.Special.VOID, trips);
        for (Leftover leftover : plan.leftovers()) {
            Value last = last(plan, leftover, trips);
            for (Instruction user : leftover.value().users().reject(plan.first()::isInside)) {
                user.setOperand(user.operands().indexOf(leftover.value()), last);
            }
        }
    }

    private static Value last(Plan plan, Leftover leftover, Value trips) {
        Value start = plan.first().value(leftover.value());
        int step = leftover.step();
        Builder ir = plan.shape().ahead();
        if (start.type() instanceof Type.Pointer) {
            return ir.offset(ir.offset(start, -step), ir.mul(trips, step));
        } else if (leftover.value().equals(plan.count().counter())
                && plan.count().comparison() == Comparison.NE) {
            return plan.first().value(plan.count().limit());
        }
        Value distance = ir.mul(trips, Math.abs(step));
        return ir.binary(step < 0 ? Opcode.SUB : Opcode.ADD, ir.add(start, -step), distance);
    }
}
