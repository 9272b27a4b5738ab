package hvx.codegen.shuffle.route;

import hvx.core.ir.Layout;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;
import java.util.OptionalInt;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.eclipse.collections.api.IntIterable;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.factory.primitive.IntSets;
import org.eclipse.collections.api.factory.primitive.IntStacks;
import org.eclipse.collections.api.factory.primitive.ObjectIntMaps;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.map.primitive.MutableObjectIntMap;
import org.eclipse.collections.api.set.primitive.MutableIntSet;
import org.eclipse.collections.api.stack.primitive.MutableIntStack;

/**
 * The instructions of every plan tried so far, as numbered nodes that follow their inputs. Equal nodes are one node, so
 * plans share work without knowing of each other, and a plan costs what its results reach.
 */
public final class Circuit {
    private final int vectorBytes;
    private final MutableList<CircuitNode> nodes = Lists.mutable.empty();
    private final MutableObjectIntMap<CircuitNode> numbers = ObjectIntMaps.mutable.empty();

    public Circuit(int vectorBytes) {
        this.vectorBytes = vectorBytes;
    }

    public int vectorBytes() {
        return vectorBytes;
    }

    /** How many nodes the plans have made so far. */
    public int size() {
        return nodes.size();
    }

    /** The origin of a vector's first byte. Those of the others follow it. */
    public int originOf(Value vector) {
        CircuitNode first = new CircuitNode.Source(vector, 0);
        if (!numbers.containsKey(first)) {
            for (int index = 0; (long) index * vectorBytes < Layout.storeSize(vector.type()); index++) {
                add(new CircuitNode.Source(vector, index));
            }
        }
        return add(first) * vectorBytes;
    }

    /** The origin of a scalar's first byte. Those of the others follow it. */
    public int originOfSplat(Value scalar) {
        return add(new CircuitNode.Splat(scalar, (int) Layout.storeSize(scalar.type()))) * vectorBytes;
    }

    /** The {@link #originOf} the vector that a byte belongs to; negative if it belongs to none. */
    public int startOfVector(int origin) {
        return origin >= 0 && node(origin / vectorBytes) instanceof CircuitNode.Source source
                ? (origin / vectorBytes - source.index()) * vectorBytes
                : RegisterBytes.ANY;
    }

    /** The bytes in the vector that a byte belongs to. */
    public int sizeOfVector(int origin) {
        return (int) Layout.storeSize(
                ((CircuitNode.Source) node(origin / vectorBytes)).vector().type());
    }

    public int cost(IntIterable results) {
        return (int) reachedFrom(results, node -> false)
                .collectInt(node -> node(node).cost(), IntLists.mutable.empty())
                .sum();
    }

    /** The nodes that the results depend on, and the results, each after its inputs. It stops at known ones. */
    IntList reachedFrom(IntIterable results, IntPredicate isKnown) {
        MutableIntSet reached = IntSets.mutable.empty();
        MutableIntStack pending = IntStacks.mutable.withAll(results);
        while (pending.notEmpty()) {
            int node = pending.pop();
            if (!isKnown.test(node) && reached.add(node)) {
                node(node).inputs().each(pending::push);
            }
        }
        return reached.toSortedList();
    }

    CircuitNode node(int number) {
        return nodes.get(number);
    }

    boolean isSplat(int node) {
        return node(node) instanceof CircuitNode.Splat;
    }

    /** Whether the source of a wanted byte has that byte at some position. */
    boolean hasAt(RegisterBytes wanted, int position, int inSource) {
        int from = wanted.from(position);
        return from < 0
                || from == inSource
                || (node(wanted.source(position)) instanceof CircuitNode.Splat splat
                        && from == inSource % splat.period());
    }

    int bytes(IntUnaryOperator valueAt) {
        return add(new CircuitNode.Bytes(
                IntLists.immutable.withAll(IntStream.range(0, vectorBytes).map(valueAt))));
    }

    int operation(HexagonOp op, int cost, int... inputs) {
        return add(new CircuitNode.Operation(op, IntLists.immutable.of(inputs), OptionalInt.empty(), cost));
    }

    int operationWith(int scalar, HexagonOp op, int cost, int... inputs) {
        return add(new CircuitNode.Operation(op, IntLists.immutable.of(inputs), OptionalInt.of(scalar), cost));
    }

    private int add(CircuitNode node) {
        return numbers.getIfAbsentPut(node, () -> {
            nodes.add(node);
            return nodes.size() - 1;
        });
    }
}
