package hvx.sim.interpreter.compute;

import hvx.core.ir.Detail;
import hvx.core.ir.Layout;
import hvx.core.ir.Type;
import hvx.sim.interpreter.value.Cell;
import hvx.sim.interpreter.value.CellOperation;
import hvx.sim.interpreter.value.MarkedBytes;
import hvx.sim.interpreter.value.Marks;
import hvx.sim.interpreter.value.WordLayout;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Operations that move lanes, fields or bytes with their marks, and compute nothing. */
public final class LaneMoves {
    private LaneMoves() {}

    static Runnable copy(CellOperation node) {
        Cell to = node.result();
        Cell from = node.operand(0);
        return () -> to.copyFrom(from);
    }

    static Runnable bitcast(CellOperation node) {
        Cell to = node.result();
        Cell from = node.operand(0);
        if (to.width() == from.width()) {
            return copy(node);
        }
        MarkedBytes bytes = new MarkedBytes(to.shape.bytes);
        return () -> {
            from.pack(bytes);
            to.unpack(bytes);
        };
    }

    static Runnable select(CellOperation node) {
        Cell result = node.result();
        Cell condition = node.operand(0);
        Cell ifTrue = node.operand(1);
        Cell ifFalse = node.operand(2);
        int count = result.shape.words / condition.lanes();
        return () -> {
            for (int lane = 0; lane < condition.words.length; lane++) {
                result.copy(lane * count, condition.words[lane] != 0 ? ifTrue : ifFalse, lane * count, count);
                if (Marks.anyPoison(condition.marks[lane])) {
                    if (condition.lanes() == 1) {
                        result.poison();
                    } else {
                        result.poisonLane(lane);
                    }
                }
            }
        };
    }

    static Runnable extractElement(CellOperation node) {
        Cell vector = node.operand(0);
        return () -> {
            int lane = laneAt(node.operand(1), vector);
            if (lane < 0) {
                node.result().poison();
            } else {
                node.result().copyLane(0, vector, lane);
            }
        };
    }

    static Runnable insertElement(CellOperation node) {
        Cell result = node.result();
        return () -> {
            int lane = laneAt(node.operand(2), result);
            result.copyFrom(node.operand(0));
            if (lane < 0) {
                result.poison();
            } else {
                result.copyLane(lane, node.operand(1), 0);
            }
        };
    }

    static Runnable shuffle(CellOperation node) {
        return permute(node, ((Detail.Indices) node.detail()).values()::get);
    }

    /** Takes each lane from the lanes of the first operand followed by those of the second; -1 gives poison. */
    public static Runnable permute(CellOperation node, IntUnaryOperator source) {
        Cell result = node.result();
        Cell first = node.operand(0);
        Cell second = node.operand(Math.min(1, node.operands().size() - 1));
        int[] sources = IntStream.range(0, result.lanes()).map(source).toArray();
        int split = first.lanes();
        return () -> {
            for (int lane = 0; lane < sources.length; lane++) {
                int from = sources[lane];
                if (from < 0) {
                    result.poisonLane(lane);
                } else if (from < split) {
                    result.copyLane(lane, first, from);
                } else {
                    result.copyLane(lane, second, from - split);
                }
            }
        };
    }

    static Runnable extractValue(CellOperation node) {
        int word = fieldWord(node);
        return () -> node.result().copy(0, node.operand(0), word, node.result().shape.words);
    }

    static Runnable insertValue(CellOperation node) {
        int word = fieldWord(node);
        return () -> {
            node.result().copyFrom(node.operand(0));
            node.result().copy(word, node.operand(1), 0, node.operand(1).shape.words);
        };
    }

    /** The lane that an index names, or -1 if it is poison or too large. */
    private static int laneAt(Cell index, Cell vector) {
        long lane = index.words[0];
        return index.hasPoison() || lane < 0 || lane >= vector.lanes() ? -1 : (int) lane;
    }

    private static int fieldWord(CellOperation node) {
        Type type = node.operand(0).type();
        int word = 0;
        for (int index : ((Detail.Indices) node.detail()).values().toArray()) {
            if (type instanceof Type.Array array) {
                type = array.element();
                word += index * new WordLayout(type).words;
            } else {
                Type.Struct struct = Layout.structOf(type);
                word += (int) struct.fields().take(index).sumOfInt(field -> new WordLayout(field).words);
                type = struct.fields().get(index);
            }
        }
        return word;
    }
}
