package hvx.codegen.vector;

import static hvx.core.ir.Shapes.isBoolean;
import static hvx.core.ir.Shapes.lanes;

import hvx.core.emit.Vectors;
import hvx.core.graph.Loop;
import hvx.core.graph.Loops;
import hvx.core.ir.Block;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Value;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.IntPredicate;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.ObjectIntMaps;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.MutableIntList;
import org.eclipse.collections.api.map.primitive.MutableObjectIntMap;

/**
 * Chooses each lane-wise step's base width, so that the fewest permutes run. A vector pays once for each doubling of the
 * base width that separates any two of its maker and its readers, more in deeper loops. That makes "finer than halfwords?"
 * and "finer than words?" each a minimum cut.
 */
final class LaneOrderChoice {
    /** One register's share of the units; a permute of a pair also blocks the shifter. */
    private static final int PERMUTE = 8;

    private static final int PAIR_PERMUTE = 9;
    private static final int OPERATION = 3;
    private static final int BITS_PER_LOOP = 3;
    private static final int DEEPEST = 4;

    private record Reading(Value vector, int depth) {}

    private final ListIterable<VectorPlan> steps;
    private final VectorRegisters vectors;
    private final Loops<Block> loops;
    private final int vectorBytes;
    private final Map<Reading, MutableList<VectorPlan>> readers = new LinkedHashMap<>();
    private final Map<Instruction, Integer> baseWidths = new HashMap<>();
    private final MutableObjectIntMap<Value> ways = ObjectIntMaps.mutable.empty();

    LaneOrderChoice(ListIterable<VectorPlan> steps, VectorRegisters vectors, Loops<Block> loops, int vectorBytes) {
        this.steps = steps;
        this.vectors = vectors;
        this.loops = loops;
        this.vectorBytes = vectorBytes;
        steps.forEach(step -> step.inputs().forEachWithIndex((input, index) -> noteReading(step, input, index)));
        steps.select(step -> step.ways() > 1).each(step -> ways.put(step.instruction(), step.ways()));
        split(1);
        split(2);
    }

    int of(VectorPlan step) {
        return step.isLaneWise() ? baseWidths.getOrDefault(step.instruction(), Integer.BYTES) : PlanEmitter.IN_SEQUENCE;
    }

    private void noteReading(VectorPlan step, Value input, int index) {
        if (!Vectors.isAnyWidth(input)) {
            Instruction reader = step.instruction();
            int depth = depth(reader.is(Opcode.PHI) ? reader.blocks().get(index) : reader.block());
            int made = input instanceof Instruction maker ? depth(maker.block()) : 0;
            readers.computeIfAbsent(new Reading(input, Math.min(depth, made)), key -> Lists.mutable.empty())
                    .add(step);
        }
    }

    /** Gives this base width to the steps that are best off in it or a finer one, and that have no finer one yet. */
    private void split(int baseWidth) {
        MinCut cut = new MinCut();
        Map<Instruction, Integer> nodes = new LinkedHashMap<>();
        for (VectorPlan step : steps.select(VectorPlan::isLaneWise)) {
            Instruction instruction = step.instruction();
            int node = baseWidths.containsKey(instruction) ? MinCut.SOURCE : cut.addNode();
            nodes.put(instruction, node);
            // A short vector may need more registers in a finer base width.
            LaneOrder order = order(instruction, baseWidth);
            int extra = order.count() - order.withBaseWidth(2 * baseWidth).count();
            if (extra > 0) {
                cut.addEdge(node, MinCut.SINK, weighted(extra * OPERATION, depth(instruction.block())));
            }
        }
        readers.forEach((reading, itsReaders) -> {
            Value vector = reading.vector();
            int inSequence = vectors.widthOf(vector) <= baseWidth ? MinCut.SOURCE : MinCut.SINK;
            MutableIntList ends = itsReaders.collectInt(reader -> nodes.getOrDefault(reader.instruction(), inSequence));
            int asMade =
                    vectors.widthOf(vector) <= baseWidth * ways.getIfAbsent(vector, 1) ? MinCut.SOURCE : MinCut.SINK;
            ends.add(nodes.getOrDefault(vector, asMade));
            if (ends.anySatisfy(end -> end > MinCut.SINK)) {
                cut.addBond(ends, weighted(changeCost(vector, baseWidth), reading.depth()));
            }
        });
        IntPredicate isFine = cut.solve();
        nodes.forEach((instruction, node) -> {
            if (isFine.test(node)) {
                baseWidths.putIfAbsent(instruction, baseWidth);
            }
        });
    }

    private int changeCost(Value vector, int baseWidth) {
        LaneOrder order = order(vector, baseWidth);
        int permutes = baseWidth >= order.width()
                ? order.count() * PERMUTE
                : Shapes.ceilingQuotient(order.count(), 2) * PAIR_PERMUTE;
        return isBoolean(vector) ? permutes + 2 * OPERATION * order.count() : permutes;
    }

    private LaneOrder order(Value vector, int baseWidth) {
        return new LaneOrder(lanes(vector), vectors.widthOf(vector), baseWidth, vectorBytes);
    }

    private static int weighted(int cost, int depth) {
        return (int) Math.min(MinCut.UNBREAKABLE / 2, (long) cost << (BITS_PER_LOOP * depth));
    }

    private int depth(Block block) {
        int depth = 0;
        for (Loop<Block> loop = loops.around(block); loop != null && depth < DEEPEST; loop = loop.parent()) {
            depth++;
        }
        return depth;
    }
}
