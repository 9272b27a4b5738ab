package hvx.codegen.shuffle.route;

import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntIntMaps;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.eclipse.collections.api.factory.primitive.ObjectIntMaps;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.map.primitive.MutableIntIntMap;
import org.eclipse.collections.api.map.primitive.MutableIntObjectMap;
import org.eclipse.collections.api.map.primitive.MutableObjectIntMap;

/**
 * Fills many registers at once. Those that share sources form a group, which takes the cheapest of these plans:
 *
 * <ul>
 *   <li>each register by itself, as for a deinterleave by three: two {@code vmux} and a {@code vdelta};
 *   <li>one permutation of each source for all of them, then {@code vmux}, as for an interleave by three;
 *   <li>a {@link Layer} of pair permutes, which halves the sources of each register, and a plan for what remains. A
 *       transpose of n registers takes log n layers of n / 2 instructions.
 * </ul>
 *
 * <p>The first routes a network for each source of each register, and seldom wins where those are many. So a <i>wide</i>
 * group does without it, and takes a time in proportion to its lanes.
 */
public final class GroupRouter {
    private enum Layer {
        /** Last, interleave the lanes of two registers. */
        ZIP,
        /** Last, swap the odd lanes of one register with the even lanes of another. */
        SWAP,
        /** First, part the even lanes of two sources from the odd. */
        DEAL
    }

    /** Two registers that a pair permute is to fill from the same sources. */
    private record Twins(RegisterBytes lower, RegisterBytes upper, Permute toLower, Permute toUpper) {
        RegisterBytes low() {
            return toLower.lowFor(lower).filledFrom(toUpper.lowFor(upper));
        }

        RegisterBytes high() {
            return toLower.highFor(lower).filledFrom(toUpper.highFor(upper));
        }
    }

    /** A group is wide if it takes more merges of two registers than both of these, in all and for each of its own. */
    private static final int MOST_MERGES = 1024;

    private static final int MOST_MERGES_EACH = 6;

    private final Circuit circuit;
    private final RegisterRouter single;
    private final Permutes moves;
    private final int size;

    public GroupRouter(Circuit circuit) {
        this.circuit = circuit;
        this.single = new RegisterRouter(circuit);
        this.size = circuit.vectorBytes();
        this.moves = Permutes.of(size);
    }

    /** A node for each register. It depends on no source that the register takes nothing from. */
    public IntList route(ListIterable<RegisterBytes> wanted) {
        return route(wanted, EnumSet.allOf(Layer.class));
    }

    private IntList route(ListIterable<RegisterBytes> wanted, Set<Layer> layers) {
        MutableObjectIntMap<RegisterBytes> nodes = ObjectIntMaps.mutable.empty();
        MutableList<RegisterBytes> open = Lists.mutable.empty();
        for (RegisterBytes each : wanted.distinct()) {
            single.atHand(each).ifPresentOrElse(node -> nodes.put(each, node), () -> open.add(each));
        }
        for (MutableList<RegisterBytes> group : groups(open)) {
            cheapest(group, layers).forEachWithIndex((node, index) -> nodes.put(group.get(index), node));
        }
        return wanted.collectInt(nodes::getOrThrow);
    }

    private IntList cheapest(ListIterable<RegisterBytes> group, Set<Layer> layers) {
        MutableList<IntList> plans = Lists.mutable.empty();
        for (Layer layer : layers) {
            (layer == Layer.DEAL ? dealFirst(group) : shuffleLast(group, layer)).ifPresent(plans::add);
        }
        long merges = merges(group);
        if (plans.noneSatisfy(plan -> circuit.cost(plan) < merges * Cost.ALU)) {
            if (!isWide(group)) {
                plans.add(0, group.collectInt(single::route));
            }
            if (group.size() > 1) {
                plans.add(permuteOnce(group));
            }
        }
        return plans.minBy(circuit::cost);
    }

    private static boolean isWide(ListIterable<RegisterBytes> group) {
        return merges(group) > Math.max(MOST_MERGES, (long) MOST_MERGES_EACH * group.size());
    }

    private static long merges(ListIterable<RegisterBytes> group) {
        return group.sumOfInt(each -> each.sources().size() - 1);
    }

    private IntList permuteOnce(ListIterable<RegisterBytes> group) {
        MutableIntObjectMap<MutableList<RegisterBytes>> placements = IntObjectMaps.mutable.empty();
        for (RegisterBytes wanted : group) {
            wanted.sources()
                    .each(source ->
                            addPlacement(placements.getIfAbsentPut(source, Lists.mutable::empty), wanted.part(source)));
        }
        return group.collectInt(wanted -> single.select(wanted, source -> {
            RegisterBytes part = wanted.part(source);
            return single.route(placements
                    .get(source)
                    .detectIfNone(whole -> whole.filledFrom(part).equals(whole) && whole.agreesWith(part), () -> part));
        }));
    }

    private void addPlacement(MutableList<RegisterBytes> placements, RegisterBytes part) {
        if (single.atHand(part).isEmpty()) {
            int index = placements.detectIndex(part::agreesWith);
            if (index < 0) {
                placements.add(part);
            } else {
                placements.set(index, placements.get(index).filledFrom(part));
            }
        }
    }

    private Optional<IntList> dealFirst(ListIterable<RegisterBytes> group) {
        ListIterable<RegisterBytes> dealt = group.collect(this::dealt);
        int halved = dealt.zip(group).count(pair -> !pair.getOne().equals(pair.getTwo()));
        return halved <= (isWide(group) ? group.size() / 2 : 0)
                ? Optional.empty()
                : Optional.of(route(dealt, EnumSet.of(Layer.DEAL)));
    }

    /** The same bytes, from half as many sources if they are all even lanes or all odd, at some width. */
    private RegisterBytes dealt(RegisterBytes wanted) {
        IntList nodes = wanted.nodes().reject(circuit::isSplat);
        int[] taken = IntStream.range(0, size)
                .filter(at -> nodes.contains(wanted.source(at)))
                .map(wanted::from)
                .toArray();
        int varying = IntStream.of(taken).reduce(0, (bits, from) -> bits | (from ^ taken[0]));
        int lane = Integer.lowestOneBit(~varying);
        if (nodes.size() < 2 || lane == size) {
            return wanted;
        }
        Permute deal = moves.deal(-lane, (taken[0] & lane) != 0);
        RegisterBytes result = wanted;
        for (int index = 0; index < nodes.size(); index += 2) {
            result = deal.merge(result, circuit, nodes.get(index), nodes.get(Math.min(index + 1, nodes.size() - 1)));
        }
        return result;
    }

    private Optional<IntList> shuffleLast(ListIterable<RegisterBytes> group, Layer layer) {
        Map<IntList, MutableList<RegisterBytes>> alike = new LinkedHashMap<>();
        group.toSortedListBy(RegisterBytes::firstOrigin)
                .each(each -> alike.computeIfAbsent(each.sources(), key -> Lists.mutable.empty())
                        .add(each));
        MutableList<Twins> twins = Lists.mutable.empty();
        MutableList<RegisterBytes> others = Lists.mutable.empty();
        for (MutableList<RegisterBytes> members : alike.values()) {
            for (int index = 0; index < members.size(); index += 2) {
                MutableList<RegisterBytes> two = members.subList(index, Math.min(index + 2, members.size()));
                pairUp(two, layer).ifPresentOrElse(twins::add, () -> others.addAll(two));
            }
        }
        // Lanes from sources that each give only one always pair up. Such layers double the registers, round after
        // round.
        boolean grows = 2 * twins.size() + others.size() > group.size() + group.size() / 8;
        if (twins.isEmpty() || (isWide(group) && (grows || others.size() > twins.size()))) {
            return Optional.empty();
        }
        IntList inputs = route(
                twins.collect(Twins::low).withAll(twins.collect(Twins::high)).withAll(others), EnumSet.of(layer));
        MutableObjectIntMap<RegisterBytes> nodes = ObjectIntMaps.mutable.empty();
        twins.forEachWithIndex((pair, index) -> {
            int low = inputs.get(index);
            int high = inputs.get(twins.size() + index);
            nodes.put(pair.lower(), pair.toLower().addTo(circuit, low, high));
            nodes.put(pair.upper(), pair.toUpper().addTo(circuit, low, high));
        });
        others.forEachWithIndex((other, index) -> nodes.put(other, inputs.get(2 * twins.size() + index)));
        return Optional.of(group.collectInt(nodes::getOrThrow));
    }

    /** Finds the narrowest lanes at which the even ones and the odd have different sources. */
    private Optional<Twins> pairUp(ListIterable<RegisterBytes> two, Layer layer) {
        RegisterBytes lower = two.getFirst();
        RegisterBytes upper = two.size() == 2 ? two.getLast() : RegisterBytes.empty(size);
        int mixed = 0;
        int varying = 0;
        MutableIntIntMap firstAt = IntIntMaps.mutable.empty();
        for (RegisterBytes wanted : two) {
            for (int at = 0; at < size; at++) {
                if (wanted.source(at) != RegisterBytes.ANY) {
                    mixed |= at ^ firstAt.getIfAbsentPut(wanted.source(at), at);
                    varying |= at ^ firstAt.getIfAbsentPut(RegisterBytes.ANY, at);
                }
            }
        }
        int lane = Integer.lowestOneBit(varying & ~mixed);
        int rounds = layer == Layer.ZIP ? -lane : lane;
        return lane == 0
                ? Optional.empty()
                : Optional.of(new Twins(lower, upper, moves.shuffle(rounds, false), moves.shuffle(rounds, true)));
    }

    /** Parts the registers so that no two parts share a source. */
    private static Iterable<MutableList<RegisterBytes>> groups(ListIterable<RegisterBytes> wanted) {
        MutableIntIntMap leaders = IntIntMaps.mutable.empty();
        for (RegisterBytes each : wanted) {
            int leader = leaderOf(each.nodes().getFirst(), leaders);
            each.nodes().each(node -> leaders.put(leaderOf(node, leaders), leader));
        }
        Map<Integer, MutableList<RegisterBytes>> groups = new LinkedHashMap<>();
        wanted.each(
                each -> groups.computeIfAbsent(leaderOf(each.nodes().getFirst(), leaders), key -> Lists.mutable.empty())
                        .add(each));
        return groups.values();
    }

    private static int leaderOf(int node, MutableIntIntMap leaders) {
        int leader = node;
        while (leaders.getIfAbsent(leader, leader) != leader) {
            leader = leaders.get(leader);
        }
        leaders.put(node, leader);
        return leader;
    }
}
