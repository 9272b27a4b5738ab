package hvx.codegen.shuffle.route;

import hvx.core.isa.HexagonOp;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.primitive.IntStacks;
import org.eclipse.collections.api.stack.primitive.MutableIntStack;

/**
 * Moves the bytes of one register to any places: through one butterfly network if no two paths meet, else through two
 * back to back, which pass every permutation (Beneš, 1964), else by table lookups, which also pass any repetition.
 */
final class Networks {
    private static final int NONE = -1;
    private static final int SEGMENT_ENTRIES = 32;

    private final Circuit circuit;
    private final int node;
    private final int size;

    // A connection for each wanted byte.
    private final int[] from;
    private final int[] to;

    private Networks(Circuit circuit, RegisterBytes wanted) {
        this.circuit = circuit;
        this.node = wanted.nodes().getFirst();
        this.size = wanted.size();
        this.to = IntStream.range(0, size).filter(at -> wanted.from(at) >= 0).toArray();
        this.from = Arrays.stream(to).map(wanted::from).toArray();
    }

    /** Takes contents that come from one node. */
    static int route(Circuit circuit, RegisterBytes wanted) {
        Networks networks = new Networks(circuit, wanted);
        return networks.through(false, networks.node, networks.from, networks.to)
                .or(() -> networks.through(true, networks.node, networks.from, networks.to))
                .or(networks::throughBoth)
                .orElseGet(networks::lookUp);
    }

    /** A path is forced: each stage sets one bit of the position, {@code vrdelta} from the lowest up. */
    private Optional<Integer> through(boolean upward, int input, int[] starts, int[] ends) {
        int[] control = new int[size];
        int[] holder = new int[size];
        int settled = 0;
        for (int step = 1; step < size; step *= 2) {
            int bit = upward ? step : size / 2 / step;
            settled |= bit;
            Arrays.fill(holder, NONE);
            for (int path = 0; path < starts.length; path++) {
                int at = (ends[path] & settled) | (starts[path] & ~settled);
                if (holder[at] != NONE && from[holder[at]] != from[path]) {
                    return Optional.empty();
                } else if (holder[at] == NONE) {
                    holder[at] = path;
                    control[at] |= (starts[path] ^ ends[path]) & bit;
                }
            }
        }
        return Optional.of(circuit.operation(
                upward ? HexagonOp.V6_vrdelta : HexagonOp.V6_vdelta,
                Cost.PERMUTE,
                input,
                circuit.bytes(at -> control[at])));
    }

    /** Chooses each path's position between the networks, bit by bit. */
    private Optional<Integer> throughBoth() {
        int[] middle = new int[from.length];
        for (int bit = 1; bit < size; bit *= 2) {
            if (!chooseBit(middle, bit)) {
                return Optional.empty();
            }
        }
        return through(true, node, from, middle).flatMap(halfway -> through(false, halfway, middle, to));
    }

    /** Colours the paths so that different bytes that share a switch, on the way in or out, leave it apart. */
    private boolean chooseBit(int[] middle, int bit) {
        int[][] rings = {switchRings(from, middle, bit), switchRings(to, middle, bit)};
        boolean[] chosen = new boolean[from.length];
        MutableIntStack pending = IntStacks.mutable.empty();
        for (int start = 0; start < from.length; start++) {
            if (!chosen[start]) {
                chosen[start] = true;
                middle[start] |= from[start] & bit;
                pending.push(start);
            }
            while (pending.notEmpty()) {
                int path = pending.pop();
                for (int[] next : rings) {
                    for (int other = next[path]; other != path; other = next[other]) {
                        if (from[other] != from[path] && !chosen[other]) {
                            chosen[other] = true;
                            middle[other] |= ~middle[path] & bit;
                            pending.push(other);
                        } else if (from[other] != from[path] && ((middle[other] ^ middle[path]) & bit) == 0) {
                            return false;
                        }
                    }
                }
            }
        }
        return true;
    }

    /** For each path, the next that passes the same switch, round and round. */
    private int[] switchRings(int[] outer, int[] middle, int bit) {
        int[] next = new int[outer.length];
        int[] first = new int[size];
        Arrays.fill(first, NONE);
        for (int path = 0; path < outer.length; path++) {
            int at = (outer[path] & (-2 * bit)) | middle[path];
            if (first[at] == NONE) {
                first[at] = path;
                next[path] = path;
            } else {
                next[path] = next[first[at]];
                next[first[at]] = path;
            }
        }
        return next;
    }

    /** The table's even bytes are its first entries, and its odd bytes the rest. */
    private int lookUp() {
        int[] entries = new int[size];
        Arrays.fill(entries, 0xff);
        for (int path = 0; path < from.length; path++) {
            entries[to[path]] = from[path] % 2 * (size / 2) + from[path] / 2;
        }
        int indexes = circuit.bytes(at -> entries[at]);
        int found = NONE;
        for (int segment : Arrays.stream(to)
                .map(at -> entries[at] / SEGMENT_ENTRIES)
                .distinct()
                .sorted()
                .toArray()) {
            found = found == NONE
                    ? circuit.operationWith(segment, HexagonOp.V6_vlutvvb, Cost.PERMUTE, indexes, node)
                    : circuit.operationWith(
                            segment, HexagonOp.V6_vlutvvb_oracc, Cost.PAIR_PERMUTE, found, indexes, node);
        }
        return found;
    }
}
