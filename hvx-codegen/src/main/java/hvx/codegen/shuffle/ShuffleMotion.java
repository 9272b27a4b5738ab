package hvx.codegen.shuffle;

import hvx.codegen.shuffle.route.Circuit;
import hvx.codegen.shuffle.route.GroupRouter;
import hvx.core.analysis.Effect;
import hvx.core.emit.HvxOps;
import hvx.core.emit.Vectors;
import hvx.core.ir.Block;
import hvx.core.ir.Builder;
import hvx.core.ir.Detail;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.pass.PassContext;
import java.util.Arrays;
import java.util.Optional;
import org.eclipse.collections.api.bag.MutableBag;
import org.eclipse.collections.api.factory.Bags;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.impl.list.primitive.IntInterval;

/**
 * Moves shuffles through lane-wise operations and casts where that makes them cheaper and the operations no wider.
 *
 * <pre>
 * up:   zip(even(x) * 3, odd(x) * 5)  becomes  x * (3, 5, 3, 5, ...)
 * down: reverse(a) + reverse(b)       becomes  reverse(a + b)
 * </pre>
 *
 * Moving down is moving up the inverse shuffle, and then shuffling the result.
 */
final class ShuffleMotion {
    private static final int MOST_OWNED = 128;
    private static final int[] DEPTHS = {1, 2, 3, 4, 24};

    /** A tree, what its result is still shuffled by, and how much cheaper all of that is. */
    private record Rewrite(LaneTree tree, Optional<IntList> afterward, int gain) {}

    private final Block block;
    private final PassContext context;

    private ShuffleMotion(Block block, PassContext context) {
        this.block = block;
        this.context = context;
    }

    /** Says whether anything changed. */
    static boolean move(Block block, PassContext context) {
        MutableList<Instruction> instructions = block.instructions();
        if (instructions.noneSatisfy(ShuffleMotion::isShuffle)) {
            return false;
        }
        return instructions.count(new ShuffleMotion(block, context)::improve) > 0;
    }

    private boolean improve(Instruction top) {
        if (!isTop(top)) {
            return false;
        }
        MutableList<Instruction> owned = ownedBy(top);
        Optional<Rewrite> best = owned.anySatisfy(ShuffleMotion::isPassable)
                ? rewrites(top, owned).maxByOptional(Rewrite::gain)
                : Optional.empty();
        if (best.isEmpty() || best.get().gain() <= 0) {
            return false;
        }
        Rewrite rewrite = best.get();
        int passed = rewrite.tree().operations().size();
        context.remark(
                top,
                "moved shuffles " + (isShuffle(top) ? "up" : "down") + " through " + passed + " lane-wise operation"
                        + (passed == 1 ? "" : "s"));
        Builder ir = Builder.before(top);
        Value moved = rewrite.tree().emit(ir);
        top.replaceUsesWith(rewrite.afterward()
                .map(mask -> ir.shuffle(moved, mask.size(), mask::get))
                .orElse(moved));
        owned.each(each -> {
            if (!each.isUsed()) {
                each.erase();
            }
        });
        return true;
    }

    /** Whether it ends a chain of shuffles, or an expression. */
    private static boolean isTop(Instruction instruction) {
        if (!instruction.isPlaced()
                || !Origins.isRoutable(instruction.type())
                || Origins.bytes(instruction.type()) <= Origins.SCALAR_BYTES) {
            return false;
        }
        return isShuffle(instruction)
                ? !instruction.users().allSatisfy(ShuffleMotion::isShuffle)
                : isPassable(instruction) && !instruction.users().allSatisfy(ShuffleMotion::isPassable);
    }

    /** It will meet lanes that it did not before, which a division may not. */
    private static boolean isPassable(Instruction instruction) {
        return Vectors.isLaneWise(instruction) && Effect.isSpeculatable(instruction);
    }

    private static boolean isShuffle(Instruction instruction) {
        return instruction.is(Opcode.SHUFFLEVECTOR)
                && Shapes.splatted(instruction).isEmpty();
    }

    /** The top, then the shuffles and operations that only it needs, each after its users. */
    private MutableList<Instruction> ownedBy(Instruction top) {
        MutableList<Instruction> owned = Lists.mutable.of(top);
        MutableBag<Instruction> uses = Bags.mutable.empty();
        for (int next = 0; next < owned.size() && owned.size() < MOST_OWNED; next++) {
            for (Instruction operand : owned.get(next).operands().selectInstancesOf(Instruction.class)) {
                if (operand.block().equals(block)
                        && (isShuffle(operand) || isPassable(operand))
                        && uses.addOccurrences(operand, 1) == operand.users().size()) {
                    owned.add(operand);
                }
            }
        }
        return owned;
    }

    private MutableList<Rewrite> rewrites(Instruction top, MutableList<Instruction> owned) {
        if (isShuffle(top)) {
            return rewrites(top, owned, picksOf(top), Optional.empty());
        }
        MutableList<Instruction> inner = owned.select(ShuffleMotion::isShuffle);
        Optional<Instruction> model =
                inner.detectOptional(each -> Shapes.lanes(each) == Shapes.lanes(top) && hasInverse(each));
        if (model.isEmpty()) {
            return Lists.mutable.empty();
        }
        IntList mask = model.get().detail(Detail.Indices.class).values();
        Pick[] inverse = new Pick[Shapes.lanes(model.get().operand(0))];
        Arrays.fill(inverse, Pick.undefined(Type.scalarOf(top.type())));
        mask.forEachWithIndex((chosen, lane) -> inverse[chosen] = new Pick(top, lane));
        return rewrites(top, owned, Lists.immutable.of(inverse), Optional.of(mask));
    }

    private static boolean hasInverse(Instruction shuffle) {
        IntList mask = shuffle.detail(Detail.Indices.class).values();
        return mask.min() >= 0
                && mask.max() < Shapes.lanes(shuffle.operand(0))
                && mask.distinct().size() == mask.size();
    }

    private MutableList<Rewrite> rewrites(
            Instruction top, MutableList<Instruction> owned, ImmutableList<Pick> picks, Optional<IntList> afterward) {
        MutableList<Rewrite> rewrites = Lists.mutable.empty();
        int reached = 0;
        for (int depth : DEPTHS) {
            LaneTree tree = new LaneTree(picks, owned.toSet(), depth);
            if (tree.operations().size() == reached) {
                break;
            }
            reached = tree.operations().size();
            ListIterable<Instruction> passed =
                    tree.operations().flatCollect(each -> each).distinct();
            MutableList<ImmutableList<Pick>> before = passed.flatCollect(Vectors::vectorOperands)
                    .toList()
                    .with(top)
                    .distinct()
                    .selectInstancesOf(Instruction.class)
                    .select(each -> isShuffle(each) && owned.contains(each))
                    .collect(this::picksOf);
            MutableList<ImmutableList<Pick>> after = tree.leaves().toList();
            afterward.ifPresent(
                    mask -> after.add(mask.collect(lane -> new Pick(top, lane)).toImmutableList()));
            if (isNoWider(tree, passed)
                    && before.allSatisfy(ShuffleMotion::isRoutable)
                    && after.allSatisfy(ShuffleMotion::isRoutable)) {
                rewrites.add(new Rewrite(tree, afterward, cost(before) - cost(after)));
            }
        }
        return rewrites;
    }

    private boolean isNoWider(LaneTree tree, ListIterable<Instruction> passed) {
        return tree.operations().sumOfInt(each -> registers(each.getFirst(), tree.lanes()))
                <= passed.sumOfInt(each -> registers(each, Shapes.lanes(each)));
    }

    private int registers(Instruction operation, int lanes) {
        int width = Vectors.vectorOperands(operation)
                .toList()
                .with(operation)
                .collectInt(each -> Origins.bytes(Type.scalarOf(each.type())))
                .max();
        return HvxOps.registerCount(lanes * width, context.target().vectorBytes());
    }

    private ImmutableList<Pick> picksOf(Instruction shuffle) {
        return IntInterval.zeroTo(Shapes.lanes(shuffle) - 1)
                .collect(lane -> Pick.follow(shuffle, lane, each -> each.block().equals(block)));
    }

    private static boolean isRoutable(ImmutableList<Pick> picks) {
        return Origins.isRoutable(new Type.Vector(
                picks.size(), Type.scalarOf(picks.getFirst().value().type())));
    }

    /** Constants cost nothing here, as the operations had them before too. */
    private int cost(ListIterable<ImmutableList<Pick>> shuffles) {
        Origins origins = new Origins(new Circuit(context.target().vectorBytes()));
        return origins.circuit()
                .cost(new GroupRouter(origins.circuit())
                        .route(shuffles.reject(picks -> picks.allSatisfy(Pick::isConstant))
                                .flatCollect(picks -> origins.registers(picks.castToList().stream()
                                        .flatMapToInt(pick -> Arrays.stream(origins.of(pick)))
                                        .toArray()))));
    }
}
