package hvx.codegen.shuffle.route;

import hvx.core.emit.HvxOps;
import hvx.core.ir.Constant;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.Map;
import java.util.TreeMap;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.map.MutableMap;
import org.eclipse.collections.api.map.primitive.MutableIntObjectMap;

/** Turns a circuit into IR, each node where it is first needed. Results must be asked for in the order of their block. */
public final class CircuitEmitter {
    private final Circuit circuit;
    private final MutableIntObjectMap<Value> emitted = IntObjectMaps.mutable.empty();

    /** Cast once, since a cast of 64-bit lanes is itself a shuffle of the whole vector. */
    private final MutableMap<Value, Value> asIntegers = Maps.mutable.empty();

    public CircuitEmitter(Circuit circuit) {
        this.circuit = circuit;
    }

    /** The instructions that the results still need, such as {@code 2 vmux, 1 vdelta}. */
    public String describe(IntList results) {
        Map<String, Integer> counts = new TreeMap<>();
        missing(results).each(number -> {
            if (circuit.node(number) instanceof CircuitNode.Operation operation && operation.cost() >= Cost.ALU) {
                counts.merge(operation.op().shortName(), 1, Integer::sum);
            }
        });
        return counts.isEmpty()
                ? "no instruction"
                : Lists.mutable
                        .withAll(counts.entrySet())
                        .collect(each -> each.getValue() + " " + each.getKey())
                        .makeString(", ");
    }

    /** The vector whose registers are these nodes. */
    public Value emit(IntList results, Type type, HvxOps hvx) {
        if (circuit.node(results.getFirst()) instanceof CircuitNode.Source first
                && first.vector().type().equals(type)
                && isWhole(results, first)) {
            return first.vector();
        }
        missing(results).each(number -> emitted.put(number, emit(circuit.node(number), hvx)));
        return hvx.join(results.collect(emitted::get), type);
    }

    private static boolean isWhole(IntList results, CircuitNode.Source first) {
        return first.index() == 0
                && results.collectWithIndex((node, index) -> node - index)
                                .distinct()
                                .size()
                        == 1;
    }

    private IntList missing(IntList results) {
        return circuit.reachedFrom(results, emitted::containsKey);
    }

    private Value emit(CircuitNode node, HvxOps hvx) {
        if (node instanceof CircuitNode.Source source) {
            return hvx.part(asIntegers.getIfAbsentPutWithKey(source.vector(), hvx::asIntegers), source.index());
        } else if (node instanceof CircuitNode.Splat splat) {
            return hvx.asRegister(hvx.ir().splat(splat.scalar(), hvx.vectorBytes() / splat.period()));
        } else if (node instanceof CircuitNode.Bytes bytes) {
            return hvx.constant(Byte.SIZE, bytes.values()::get);
        }
        CircuitNode.Operation operation = (CircuitNode.Operation) node;
        ListIterable<Value> inputs = operation.inputs().collect(emitted::get);
        MutableList<Value> arguments = inputs.toList();
        operation.scalar().ifPresent(scalar -> arguments.add(Constant.i32(scalar)));
        return switch (operation.op()) {
            case V6_lo -> hvx.low(inputs.getOnly());
            case V6_hi -> hvx.high(inputs.getOnly());
            default -> hvx.op(operation.op(), arguments.toArray(new Value[0]));
        };
    }
}
