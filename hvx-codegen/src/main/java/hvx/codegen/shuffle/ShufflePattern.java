package hvx.codegen.shuffle;

import hvx.codegen.shuffle.route.Circuit;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.primitive.IntIntMaps;
import org.eclipse.collections.api.map.primitive.MutableIntIntMap;

/** A choice of lanes from some vectors laid end to end, in which a negative lane fits any pattern. */
final class ShufflePattern {
    private static final int LARGEST_FACTOR = 8;

    private final int[] lanes;
    private final int[] defined;
    private final int total;
    private final int vectors;

    /** Takes how many lanes and how many vectors there are to choose from. */
    ShufflePattern(int[] lanes, int total, int vectors) {
        this.lanes = lanes;
        this.defined = IntStream.range(0, lanes.length)
                .filter(lane -> lanes[lane] >= 0)
                .toArray();
        this.total = total;
        this.vectors = vectors;
    }

    /** Empty if the origins tear lanes apart. Constants and splats count as undefined. */
    static Optional<ShufflePattern> of(int[] origins, int width, Circuit circuit) {
        int[] firsts = Arrays.stream(origins)
                .map(circuit::startOfVector)
                .filter(first -> first >= 0)
                .distinct()
                .sorted()
                .toArray();
        MutableIntIntMap offsets = IntIntMaps.mutable.empty();
        int bytes = 0;
        for (int first : firsts) {
            offsets.put(first, bytes - first);
            bytes += circuit.sizeOfVector(first);
        }
        int[] lanes = new int[origins.length / width];
        Arrays.fill(lanes, -1);
        for (int at = 0; at < origins.length; at++) {
            int first = circuit.startOfVector(origins[at]);
            if (first >= 0) {
                int offset = origins[at] + offsets.get(first) - at % width;
                if (offset % width != 0 || (lanes[at / width] >= 0 && lanes[at / width] != offset / width)) {
                    return Optional.empty();
                }
                lanes[at / width] = offset / width;
            }
        }
        return Optional.of(new ShufflePattern(lanes, bytes / width, firsts.length));
    }

    /** The name of the simplest pattern that fits. */
    String kind() {
        if (defined.length == 0) {
            return "constant";
        } else if (isShifted(lane -> lane)) {
            return window();
        } else if (isShifted(lane -> 0)) {
            return "splat";
        } else if (isShifted(lane -> -lane)) {
            return "reverse";
        } else if (all(lane -> lanes[lane] == Math.floorMod(lane + start(), total))) {
            return vectors == 1 ? "rotate" : lanes.length == total ? "concatenate" : "align";
        }
        return strided().or(this::blended).orElse("permutation");
    }

    private String window() {
        if (start() == 0 && lanes.length >= total) {
            return vectors == 1 ? "identity" : "concatenate";
        } else if (vectors > 1 || lanes.length >= total) {
            return "align";
        }
        return "extract";
    }

    private Optional<String> strided() {
        for (int each = 2; each <= LARGEST_FACTOR; each++) {
            int factor = each;
            if (isShifted(lane -> factor * lane)) {
                return Optional.of(factor > 2 ? "deinterleave by " + factor : "pack");
            } else if (lanes.length >= 2 * factor && lanes.length % factor == 0 && interleaves(factor)) {
                return Optional.of(factor > 2 ? "interleave by " + factor : "zip");
            }
        }
        int count = lanes.length;
        for (int each = 2; each <= count / 2; each++) {
            int rows = each;
            if (count % rows == 0 && isShifted(lane -> lane % (count / rows) * rows + lane / (count / rows))) {
                return Optional.of(rows == 2 ? "unzip" : "transpose");
            }
        }
        return count * 2 == total && isShifted(lane -> lane - lane % 2 + lane % 2 * count)
                ? Optional.of("transpose")
                : Optional.empty();
    }

    private Optional<String> blended() {
        if (all(lane -> lanes[lane] % lanes.length == lane)) {
            return Optional.of("select");
        }
        int[] changes = IntStream.range(1, defined.length)
                .filter(index -> shiftAt(index) != shiftAt(index - 1))
                .toArray();
        boolean inserts =
                vectors > 1 && (changes.length == 1 || (changes.length == 2 && shiftAt(0) == shiftAt(changes[1])));
        return inserts ? Optional.of("insert") : Optional.empty();
    }

    /** Whether each of so many fields walks through consecutive lanes. */
    private boolean interleaves(int factor) {
        MutableIntIntMap starts = IntIntMaps.mutable.empty();
        return all(lane ->
                starts.getIfAbsentPut(lane % factor, lanes[lane] - lane / factor) == lanes[lane] - lane / factor);
    }

    /** Whether the mask is the pattern plus a constant. */
    private boolean isShifted(IntUnaryOperator pattern) {
        int shift = lanes[defined[0]] - pattern.applyAsInt(defined[0]);
        return all(lane -> lanes[lane] == pattern.applyAsInt(lane) + shift);
    }

    private int start() {
        return shiftAt(0);
    }

    private int shiftAt(int index) {
        return lanes[defined[index]] - defined[index];
    }

    private boolean all(IntPredicate holds) {
        return Arrays.stream(defined).allMatch(holds);
    }
}
