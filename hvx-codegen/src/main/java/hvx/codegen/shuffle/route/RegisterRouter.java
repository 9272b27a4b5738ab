package hvx.codegen.shuffle.route;

import hvx.core.isa.HexagonOp;
import java.util.BitSet;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.map.MutableMap;

/**
 * Fills one register. If no single instruction does, it permutes each source and selects among the results. Where that is
 * cheaper, it first merges the sources into fewer, or slides their bytes into place.
 */
final class RegisterRouter {
    /** How many ways to pack two sources are tried. They differ in how hard the permutation after them is. */
    private static final int PACKINGS = 4;

    private static final int MOST_SLIDES = 4;

    private final Circuit circuit;
    private final Permutes moves;
    private final int size;
    private final MutableMap<RegisterBytes, Integer> routed = Maps.mutable.empty();

    RegisterRouter(Circuit circuit) {
        this.circuit = circuit;
        this.size = circuit.vectorBytes();
        this.moves = Permutes.of(size);
    }

    int route(RegisterBytes wanted) {
        return routed.getIfAbsentPut(wanted, () -> direct(wanted).orElseGet(() -> composite(wanted)));
    }

    /** The node that holds the contents with no instruction. */
    Optional<Integer> atHand(RegisterBytes wanted) {
        if (wanted.nodes().isEmpty()) {
            return Optional.of(constant(wanted));
        }
        boolean inPlace =
                wanted.sources().size() == 1 && IntStream.range(0, size).allMatch(at -> circuit.hasAt(wanted, at, at));
        return inPlace ? Optional.of(wanted.sources().getFirst()) : Optional.empty();
    }

    /** The node that holds the contents after one fixed permute at most. */
    Optional<Integer> direct(RegisterBytes wanted) {
        if (wanted.sources().size() > 2) {
            return Optional.empty();
        }
        return atHand(wanted).or(() -> moves.all()
                .detectOptional(move -> move.gives(wanted, circuit))
                .map(move -> {
                    RegisterBytes low = move.lowFor(wanted);
                    RegisterBytes high = move.highFor(wanted);
                    return move.addTo(
                            circuit,
                            atHand(low.sources().isEmpty() ? high : low).orElseThrow(),
                            atHand(high.sources().isEmpty() ? low : high).orElseThrow());
                }));
    }

    /** Selects among nodes, one for each source, that have its bytes in place. */
    int select(RegisterBytes wanted, IntUnaryOperator placed) {
        IntList sources = wanted.sources();
        int result = placed.applyAsInt(sources.getFirst());
        for (int index = 1; index < sources.size(); index++) {
            result = overlay(wanted, sources.get(index), placed.applyAsInt(sources.get(index)), result);
        }
        return result;
    }

    /** Takes contents with one source. */
    int place(RegisterBytes part) {
        return direct(part).orElseGet(() -> Networks.route(circuit, part));
    }

    private int composite(RegisterBytes wanted) {
        MutableList<RegisterBytes> merged = Lists.mutable.of(wanted, selectFirst(wanted));
        RegisterBytes selected = merged.getLast();
        slideFirst(wanted).ifPresent(merged::add);
        for (int choice = 0; choice < (selected.nodes().size() == 2 ? PACKINGS : 1); choice++) {
            merged.add(packFirst(selected, choice));
        }
        return merged.distinct()
                .collect(each -> direct(each).orElseGet(() -> select(each, source -> place(each.part(source)))))
                .minBy(node -> circuit.cost(IntLists.immutable.of(node)));
    }

    /** Brings into place by one {@code valign} all the bytes that move the same distance, if there are few distances. */
    private Optional<RegisterBytes> slideFirst(RegisterBytes wanted) {
        IntUnaryOperator distance = at -> wanted.from(at) < 0 ? 0 : Math.floorMod(wanted.from(at) - at, size);
        int[] distances = IntStream.range(0, size)
                .map(distance)
                .filter(each -> each != 0)
                .distinct()
                .toArray();
        if (distances.length > MOST_SLIDES) {
            return Optional.empty();
        }
        int[] nodes = new int[size];
        for (int each : distances) {
            nodes[each] = direct(RegisterBytes.of(
                            size, at -> distance.applyAsInt(at) == each ? wanted.origin(at) : RegisterBytes.ANY))
                    .orElse(RegisterBytes.ANY);
        }
        return Optional.of(RegisterBytes.of(size, at -> {
            int slide = distance.applyAsInt(at);
            return slide == 0 || nodes[slide] == RegisterBytes.ANY ? wanted.origin(at) : nodes[slide] * size + at;
        }));
    }

    /** Merges by {@code vmux} the sources whose wanted bytes lie at different positions. */
    private RegisterBytes selectFirst(RegisterBytes wanted) {
        MutableList<RegisterBytes> layers = Lists.mutable.empty();
        for (int node : movable(wanted).toArray()) {
            BitSet taken = wanted.taken(node);
            RegisterBytes own = RegisterBytes.of(size, at -> taken.get(at) ? node * size + at : RegisterBytes.ANY);
            int layer = layers.detectIndex(own::agreesWith);
            if (layer < 0) {
                layers.add(own);
            } else {
                layers.set(layer, layers.get(layer).filledFrom(own));
            }
        }
        RegisterBytes result = wanted;
        for (RegisterBytes layer : layers.select(each -> each.sources().size() > 1)) {
            int node = select(layer, source -> source);
            RegisterBytes before = result;
            result = RegisterBytes.of(
                    size,
                    at -> layer.sources().contains(before.source(at))
                            ? node * size + before.from(at)
                            : before.origin(at));
        }
        return result;
    }

    /** Merges neighbouring sources by a fixed permute that drops no wanted byte, for as long as there is one. */
    private RegisterBytes packFirst(RegisterBytes wanted, int choice) {
        RegisterBytes result = wanted;
        IntList nodes = movable(wanted);
        for (int index = 0; index + 1 < nodes.size(); index += 2) {
            result = pack(result, nodes.get(index), nodes.get(index + 1), choice);
        }
        return result.equals(wanted) ? wanted : packFirst(result, choice);
    }

    private RegisterBytes pack(RegisterBytes wanted, int first, int second, int choice) {
        BitSet ofFirst = wanted.taken(first);
        BitSet ofSecond = wanted.taken(second);
        int skipped = 0;
        for (Permute move : moves.all()) {
            if (move.keeps(ofFirst, ofSecond) && skipped++ == choice) {
                return move.merge(wanted, circuit, first, second);
            } else if (move.keeps(ofSecond, ofFirst) && skipped++ == choice) {
                return move.merge(wanted, circuit, second, first);
            }
        }
        return wanted;
    }

    /** A splat is in place everywhere already. */
    private IntList movable(RegisterBytes wanted) {
        return wanted.nodes().reject(circuit::isSplat);
    }

    /** Lays one source's bytes over those of the sources before it. */
    private int overlay(RegisterBytes wanted, int source, int over, int under) {
        BitSet own = new BitSet(size);
        BitSet earlier = new BitSet(size);
        for (int at = 0; at < size; at++) {
            own.set(at, wanted.source(at) == source);
            earlier.set(at, wanted.source(at) < source && wanted.source(at) != RegisterBytes.ANY);
        }
        if (own.length() <= earlier.nextSetBit(0)) {
            return mux(firstBytes(own.length()), over, under);
        } else if (earlier.length() <= own.nextSetBit(0)) {
            return mux(firstBytes(earlier.length()), under, over);
        }
        return mux(
                circuit.operationWith(
                        -1, HexagonOp.V6_vandvrt, Cost.PREDICATE, circuit.bytes(at -> own.get(at) ? 0xff : 0)),
                over,
                under);
    }

    private int firstBytes(int count) {
        return circuit.operationWith(count, HexagonOp.V6_pred_scalar2, Cost.PREDICATE);
    }

    private int mux(int predicate, int ifSet, int ifClear) {
        return circuit.operation(HexagonOp.V6_vmux, Cost.ALU, predicate, ifSet, ifClear);
    }

    /** Open bytes repeat a word where they can, so that a splat makes the constant. */
    private int constant(RegisterBytes wanted) {
        int[] word = new int[Integer.BYTES];
        for (int at = 0; at < size; at++) {
            word[at % word.length] |= wanted.value(at);
        }
        return circuit.bytes(at -> wanted.origin(at) == RegisterBytes.ANY ? word[at % word.length] : wanted.value(at));
    }
}
