package hvx.codegen.types;

import static hvx.core.ir.Shapes.isBoolean;
import static hvx.core.ir.Shapes.isVector;
import static hvx.core.ir.Shapes.lanes;
import static hvx.core.ir.Shapes.withLanes;
import static java.util.Objects.requireNonNull;

import hvx.codegen.emit.Vectors;
import hvx.codegen.legal.Legalization;
import hvx.codegen.legal.PartialAccess;
import hvx.codegen.legal.TypeTable;
import hvx.core.analysis.AccessOrder;
import hvx.core.analysis.Analyses;
import hvx.core.ir.Block;
import hvx.core.ir.Builder;
import hvx.core.ir.Instruction;
import hvx.core.ir.Numbers;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.set.MutableSet;

/**
 * Fuses copies of one lane-wise computation on neighbouring short vectors, as an unrolled loop has them, into one on a
 * long vector: four times 96 bytes fill three registers, with no padding and no masked store.
 */
public final class UnrolledCopies {
    private static final int DEEPEST = 64;
    private static final int MOST_REGISTERS = 8;

    /** The stores, by address, and for each value that they depend on, its like in every copy; operands first. */
    private record Plan(ListIterable<Instruction> stores, Set<ListIterable<Value>> bundles) {}

    /** A plan's loads and stores, and the ranks in the block between which they move. */
    private record Reach(ListIterable<Instruction> accesses, int first, int last) {}

    private final Legalization job;
    private final AccessOrder order;
    private final Map<Instruction, Integer> ranks = new HashMap<>();

    private UnrolledCopies(Legalization job, Block block, Analyses analyses) {
        this.job = job;
        this.order = new AccessOrder(block, analyses);
        block.instructions().forEachWithIndex(ranks::put);
    }

    public static void run(Legalization job) {
        ListIterable<MutableList<Instruction>> candidates = job.function()
                .blocks()
                .collect(block -> block.instructions().select(each -> isCandidate(each, job)))
                .select(stores -> stores.size() > 1);
        if (candidates.notEmpty()) {
            Analyses analyses = Analyses.of(job.function());
            MutableList<Runnable> edits = Lists.mutable.empty();
            for (MutableList<Instruction> stores : candidates) {
                UnrolledCopies copies =
                        new UnrolledCopies(job, stores.getFirst().block(), analyses);
                copies.plans(stores).forEach(plan -> edits.add(() -> copies.apply(plan)));
            }
            edits.forEach(Runnable::run);
        }
    }

    private static boolean isCandidate(Instruction store, Legalization job) {
        return store.is(Opcode.STORE)
                && AccessOrder.isPlain(store)
                && job.table().action(store.operand(0).type()) == TypeTable.Action.WIDEN
                && !isBoolean(store.operand(0));
    }

    /** Each plan's accesses move on the strength of the old order, so no plan may store within another one's reach. */
    private ListIterable<Plan> plans(ListIterable<Instruction> stores) {
        MutableList<Plan> plans = Lists.mutable.empty();
        MutableList<Reach> reaches = Lists.mutable.empty();
        for (ListIterable<Instruction> run : order.runs(stores, Instruction::accessedType, this::wantsMore)) {
            Plan plan = new Plan(run, new LinkedHashSet<>());
            if (run.allSatisfy(store -> order.canMove(store, last(run)))
                    && collect(run.collect(store -> store.operand(0)), plan, 0)
                    && isSelfContained(plan)) {
                MutableList<Instruction> accesses = members(plan).select(AccessOrder::isPlain);
                Reach reach =
                        new Reach(accesses, accesses.collectInt(this::rank).min(), rank(last(accesses)));
                if (reaches.allSatisfy(other -> areIndependent(reach, other))) {
                    plans.add(plan);
                    reaches.add(reach);
                }
            }
        }
        return plans;
    }

    /** A run ends as soon as it fills whole registers. */
    private boolean wantsMore(long held, long more) {
        return held % job.vectorBytes() != 0 && held < (long) MOST_REGISTERS * job.vectorBytes();
    }

    /** Adds the bundle, after those that it is made from, if its values can be made as one. */
    private boolean collect(ListIterable<Value> bundle, Plan plan, int depth) {
        if (plan.bundles().contains(bundle)) {
            return true;
        }
        ListIterable<Instruction> made =
                bundle.selectInstancesOf(Instruction.class).select(ranks::containsKey);
        boolean fuses;
        if (isGiven(bundle)) {
            fuses = true;
        } else if (made.size() < bundle.size()
                || depth > DEEPEST
                || !made.allSatisfy(each -> areAlike(each, made.getFirst()))) {
            fuses = false;
        } else if (made.getFirst().is(Opcode.LOAD)) {
            fuses = areOneLoad(made);
        } else {
            fuses = Vectors.isLaneWise(made.getFirst())
                    && operandBundles(made).allSatisfy(operands -> collect(operands, plan, depth + 1));
        }
        return fuses && plan.bundles().add(bundle);
    }

    /** Constants, or one splat. */
    private static boolean isGiven(ListIterable<Value> bundle) {
        return bundle.allSatisfy(Numbers::isNumeric)
                || (Shapes.splatted(bundle.getFirst()).isPresent() && bundle.allSatisfy(bundle.getFirst()::equals));
    }

    private boolean areOneLoad(ListIterable<Instruction> loads) {
        return job.table().isNative(loads.getFirst().type())
                && !isBoolean(loads.getFirst())
                && loads.getFirst().equals(loads.minBy(ranks::get))
                && loads.allSatisfy(load -> AccessOrder.isPlain(load) && order.canMove(load, loads.getFirst()))
                && IntStream.range(1, loads.size())
                        .allMatch(index -> order.follows(loads.get(index), loads.get(index - 1)));
    }

    private static boolean areAlike(Instruction one, Instruction other) {
        return one.opcode() == other.opcode()
                && one.type().equals(other.type())
                && (one.is(Opcode.LOAD)
                        || (one.detail().equals(other.detail()) && one.flags().equals(other.flags())))
                && one.operands()
                        .corresponds(
                                other.operands(),
                                (a, b) -> (isVector(a) || one.is(Opcode.LOAD))
                                        ? a.type().equals(b.type())
                                        : a.equals(b));
    }

    private static ListIterable<ListIterable<Value>> operandBundles(ListIterable<Instruction> made) {
        return Shapes.<ListIterable<Value>>listOf(
                        made.getFirst().operandCount(), index -> made.collect(each -> each.operand(index)))
                .select(operands -> isVector(operands.getFirst()));
    }

    /** Whether the copies all die once they are fused. */
    private static boolean isSelfContained(Plan plan) {
        MutableSet<Instruction> members = members(plan).toSet();
        return members.allSatisfy(member -> member.users().allSatisfy(members::contains));
    }

    private static MutableList<Instruction> members(Plan plan) {
        return Lists.mutable
                .withAll(plan.bundles())
                .reject(UnrolledCopies::isGiven)
                .flatCollect(bundle -> bundle.selectInstancesOf(Instruction.class))
                .withAll(plan.stores());
    }

    private boolean areIndependent(Reach one, Reach other) {
        boolean areInTurn = one.last() < other.first() || other.last() < one.first();
        return areInTurn
                || one.accesses().allSatisfy(access -> other.accesses().allSatisfy(each -> commute(access, each)));
    }

    private boolean commute(Instruction one, Instruction other) {
        return (one.is(Opcode.LOAD) && other.is(Opcode.LOAD)) || order.areApart(one, other);
    }

    private void apply(Plan plan) {
        Instruction lowest = plan.stores().getFirst();
        Builder ir = Builder.before(last(plan.stores()));
        Map<ListIterable<Value>, Value> fused = new HashMap<>();
        plan.bundles().forEach(bundle -> fused.put(bundle, fuse(bundle, fused, ir)));
        Value whole = requireNonNull(fused.get(plan.stores().collect(store -> store.operand(0))));
        job.remark(
                lowest,
                plan.stores().size() + " neighbouring computations on "
                        + lowest.operand(0).type() + " are fused into one");
        ir.store(whole, lowest.operand(1), PartialAccess.of(lowest, job).alignment());
        plan.stores().forEach(Instruction::erase);
    }

    private Value fuse(ListIterable<Value> bundle, Map<ListIterable<Value>, Value> fused, Builder ir) {
        Value first = bundle.getFirst();
        int each = lanes(first);
        Type type = withLanes(first.type(), each * bundle.size());
        if (Numbers.isNumeric(first)) {
            return Numbers.tabulate(type, lane -> Numbers.lane(bundle.get(lane / each), lane % each));
        }
        Instruction model = (Instruction) first;
        if (isGiven(bundle)) {
            return Builder.before(model).splat(Shapes.splatted(model).orElseThrow(), lanes(type));
        } else if (model.is(Opcode.LOAD)) {
            return Builder.before(model)
                    .load(type, model.operand(0), PartialAccess.of(model, job).alignment());
        }
        return Vectors.resized(
                ir,
                model,
                operandBundles(bundle.selectInstancesOf(Instruction.class))
                        .collect(operands -> requireNonNull(fused.get(operands))));
    }

    private Instruction last(ListIterable<Instruction> instructions) {
        return instructions.maxBy(ranks::get);
    }

    private int rank(Instruction instruction) {
        return requireNonNull(ranks.get(instruction));
    }
}
