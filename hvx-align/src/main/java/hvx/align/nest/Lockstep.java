package hvx.align.nest;

import hvx.align.address.Span;
import hvx.core.analysis.Linear;
import hvx.core.analysis.LinearTerm;
import hvx.core.graph.Loop;
import hvx.core.ir.Block;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.factory.primitive.LongLists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.tuple.Twin;
import org.eclipse.collections.impl.tuple.Tuples;

/**
 * Whether so many iterations of a nest may run in step, each access for all of them before the next, and the tests ahead of
 * the nest that this takes.
 */
public final class Lockstep {
    private static final int MOST_TESTS = 24;

    /** An access under a condition may span more than its buffer. Below this count its span still cannot wrap. */
    private static final int MOST_GUARDED_TRIPS = 1 << 23;

    /**
     * How the references are to run.
     *
     * @param width how many iterations run in step
     * @param copies into how many iterations each of the nest's is cut, of which the references are the first
     * @param moment orders the references within a step
     * @param early the loads that also run ahead of the whole nest
     */
    public record Order(int width, int copies, ToIntFunction<Reference> moment, ListIterable<Reference> early) {}

    private interface Test {
        Value emit(Entry entry);
    }

    private final Nest nest;
    private final Order order;
    private final Map<Object, Test> tests = new LinkedHashMap<>();
    /** The distances that must not lie below each length. One comparison does for the least of them. */
    private final Map<Long, Map<Linear, Test>> gaps = new LinkedHashMap<>();

    private Lockstep(Nest nest, Order order) {
        this.nest = nest;
        this.order = order;
    }

    /** Throws {@link Obstacle.Found} if they may not. */
    public Lockstep(Nest nest, ListIterable<Reference> references, Order order) {
        this(nest, order);
        ListIterable<MutableList<Reference>> groups = byBase(references);
        groups.forEachWithIndex((one, index) -> groups.drop(index).each(other -> separate(one, other)));
    }

    /**
     * The tests that let some references run at any time: they share no written byte with the others, nor with each other unless
     * they move together. Throws {@link Obstacle.Found} if there can be none.
     */
    public static Lockstep isolating(Nest nest, ListIterable<Reference> chosen, ListIterable<Reference> others) {
        Lockstep all = new Lockstep(nest, new Order(1, 1, each -> 0, Lists.fixedSize.empty()));
        ListIterable<MutableList<Reference>> groups = byBase(chosen);
        groups.forEachWithIndex((one, index) ->
                groups.drop(index).toList().withAll(byBase(others)).each(other -> all.isolate(one, other)));
        return all;
    }

    private static ListIterable<MutableList<Reference>> byBase(ListIterable<Reference> references) {
        Map<Linear, MutableList<Reference>> groups = new LinkedHashMap<>();
        references.each(each -> groups.computeIfAbsent(each.address().symbolic(), base -> Lists.mutable.empty())
                .add(each));
        return Lists.mutable.withAll(groups.values());
    }

    public int tests() {
        return tests.size() + gaps.values().stream().mapToInt(Map::size).sum();
    }

    /** Emits whether all the tests pass. An address that the nest would never have used may be poison. */
    public Value emit(Entry entry) {
        Builder ir = entry.ir();
        Stream<Value> wideEnough = gaps.entrySet().stream()
                .map(alike -> ir.compare(
                        Comparison.UGE,
                        alike.getValue().values().stream()
                                .map(gap -> gap.emit(entry))
                                .reduce((one, other) -> ir.call(Intrinsic.UMIN, one, other))
                                .orElseThrow(),
                        alike.getKey()));
        return Stream.concat(wideEnough, tests.values().stream().map(test -> test.emit(entry)))
                .reduce(ir::and)
                .map(passes -> passes instanceof Constant || nest.blocks().size() == 1 ? passes : ir.freeze(passes))
                .orElse(Constant.TRUE);
    }

    private void separate(ListIterable<Reference> ones, ListIterable<Reference> others) {
        ListIterable<Twin<Reference>> pairs = conflicts(ones, others);
        if (pairs.isEmpty()) {
            return;
        }
        Instruction place = pairs.getLast().getTwo().access();
        Territory one = territory(ones, ones.getFirst().access());
        Territory other = territory(others, place);
        Linear step = one.step(nest.loop());
        boolean isFlat = nest.loop().isInnermost();
        boolean isEarly = pairs.anySatisfy(
                pair -> order.early().contains(pair.getOne()) || order.early().contains(pair.getTwo()));
        if (isFlat && step.asConstant().isPresent() && step.equals(other.step(nest.loop()))) {
            ListIterable<Span> clashes =
                    pairs.flatCollect(pair -> clashes(pair.getOne(), pair.getTwo(), step.constant() / order.copies()));
            if (isEarly) {
                keepUnstored(one, other, clashes, place);
            } else {
                keepDistance(one, other, clashes, place);
            }
        } else if (ones.equals(others)) {
            Obstacle.DEPENDENCE.unless(
                    pairs.noneSatisfy(
                            pair -> pair.getOne().span().overlaps(pair.getTwo().span())
                                    && isReordered(pair.getOne(), pair.getTwo(), 0)),
                    place);
            keepOwnBytes(one, place);
        } else {
            // Within one buffer the test would all but surely fail.
            Obstacle.DEPENDENCE.unless(
                    isFlat || one.base().minus(other.base()).terms().anySatisfy(Lockstep::isPointer), place);
            keepApart(one, other, entry -> Constant.FALSE);
        }
        Obstacle.TOO_MANY_TESTS.unless(tests() <= MOST_TESTS, place);
    }

    private void isolate(ListIterable<Reference> ones, ListIterable<Reference> others) {
        ListIterable<Twin<Reference>> pairs =
                conflicts(ones, others).reject(pair -> pair.getOne().equals(pair.getTwo()));
        if (pairs.isEmpty()) {
            return;
        }
        Instruction place = pairs.getLast().getTwo().access();
        Territory one = territory(ones, place);
        Territory other = territory(others, place);
        if (!one.base().equals(other.base())) {
            keepApart(one, other, entry -> Constant.FALSE);
            // The input may overwrite its own limit, and end long before the count that it starts with.
            limitTrips();
        } else if (one.steps().isEmpty()) {
            Obstacle.DEPENDENCE.unless(
                    pairs.noneSatisfy(
                            pair -> pair.getOne().span().overlaps(pair.getTwo().span())),
                    place);
        }
        Obstacle.TOO_MANY_TESTS.unless(tests() <= MOST_TESTS, place);
    }

    private ListIterable<Twin<Reference>> conflicts(ListIterable<Reference> ones, ListIterable<Reference> others) {
        return ones.flatCollect(
                one -> others.reject(other -> one.isApartFrom(other, nest)).collect(other -> Tuples.twin(one, other)));
    }

    private Territory territory(ListIterable<Reference> members, Instruction place) {
        return Territory.of(members, nest).orElseThrow(() -> Obstacle.MAY_ALIAS.at(place));
    }

    private static boolean isPointer(LinearTerm term) {
        return term instanceof LinearTerm.Start
                || (term instanceof LinearTerm.Symbol symbol && symbol.value().type() instanceof Type.Pointer);
    }

    /**
     * Distances of the second's base from the first's at which the two would reach a byte in the wrong order: the
     * outermost of them, and those nearest to zero.
     */
    private ListIterable<Span> clashes(Reference one, Reference other, int stride) {
        Span together = new Span(
                one.span().start() - other.span().end() + 1,
                one.span().end() - other.span().start());
        long nearest = stride == 0 ? 0 : Math.floorDiv(together.start() + together.end() - 1, 2L * stride);
        int most = order.width() - 1;
        IntList signs = IntLists.immutable.of(-1, 0, 1).select(sign -> isReordered(one, other, sign));
        return LongLists.immutable
                .of(-most, -1, 0, 1, most, nearest, nearest + 1)
                .select(ahead -> Math.abs(ahead) <= most && signs.contains(Long.signum(ahead)))
                .collect(ahead -> together.plus(-ahead * stride));
    }

    /** For the second as it runs so many iterations after the first. */
    private boolean isReordered(Reference one, Reference other, int ahead) {
        int was = ahead != 0 ? -ahead : nest.position(one.instruction()) - nest.position(other.instruction());
        int is = order.moment().applyAsInt(one) - order.moment().applyAsInt(other);
        return is != 0 && (was < 0) != (is < 0);
    }

    private void keepDistance(Territory one, Territory other, ListIterable<Span> clashes, Instruction place) {
        Linear distance = other.base().minus(one.base());
        if (distance.asConstant().isPresent()) {
            Obstacle.DEPENDENCE.unless(clashes.noneSatisfy(new Span(0, 1)::overlaps), place);
            return;
        }
        boolean isPlain = distance.terms().allSatisfy(LinearTerm.Symbol.class::isInstance);
        clashes.reduce(Span::hull)
                .ifPresent(unsafe -> gaps.computeIfAbsent(unsafe.length(), length -> new LinkedHashMap<>())
                        .put(distance.plus((int) -unsafe.start()), entry -> entry.ir()
                                .add(
                                        isPlain
                                                ? entry.emit(distance)
                                                : entry.ir().sub(other.emitBase(entry), one.emitBase(entry)),
                                        -unsafe.start())));
    }

    /** No load may see what the nest stores. Working in place does not, if each iteration loads its own bytes first. */
    private void keepUnstored(Territory one, Territory other, ListIterable<Span> clashes, Instruction place) {
        ListIterable<Reference> all = one.members().toList().withAll(other.members());
        int firstStore = all.select(Reference::isStore)
                .collectInt(store -> nest.position(store.instruction()))
                .min();
        boolean mayCoincide = clashes.noneSatisfy(new Span(0, 1)::overlaps)
                && one.span().hull(other.span()).length()
                        <= Math.abs((long) one.step(nest.loop()).constant())
                && all.select(order.early()::contains)
                        .allSatisfy(load -> nest.position(load.instruction()) < firstStore);
        if (one.equals(other)) {
            Obstacle.DEPENDENCE.unless(mayCoincide, place);
        } else {
            keepApart(
                    one,
                    other,
                    entry -> mayCoincide
                            ? entry.ir().compare(Comparison.EQ, one.emitBase(entry), other.emitBase(entry))
                            : Constant.FALSE);
        }
    }

    /** Each iteration must have bytes of its own: a row, or a column of rows that are wider than all the iterations. */
    private void keepOwnBytes(Territory territory, Instruction place) {
        Linear step = territory.step(nest.loop());
        ListIterable<Loop<Block>> inner = territory.innerLoops(nest);
        if (step.asConstant().isEmpty()) {
            tests.put(
                    List.of(step, territory.span().length(), inner.collect(territory::step)),
                    entry -> isAtLeast(step, territory.emitLength(inner, entry), entry));
            return;
        }
        long stride = Math.abs((long) step.constant());
        Obstacle.DEPENDENCE.unless(territory.span().length() <= stride, place);
        if (!fitsInRow(territory, stride)) {
            Obstacle.DEPENDENCE.unless(inner.size() == 1, place);
            Linear pitch = territory.step(inner.getOnly());
            if (pitch.asConstant().isPresent()) {
                Obstacle.DEPENDENCE.unless(Math.abs((long) pitch.constant()) >= order.width() * stride, place);
            } else {
                tests.put(
                        List.of(pitch, stride),
                        entry -> isAtLeast(
                                pitch,
                                entry.ir()
                                        .mul(
                                                entry.ir()
                                                        .call(
                                                                Intrinsic.UMIN,
                                                                entry.trips(nest.loop()),
                                                                Constant.i32(order.width())),
                                                stride),
                                entry));
            }
        }
    }

    private boolean fitsInRow(Territory territory, long stride) {
        long length = territory.span().length();
        for (Loop<Block> level : territory.innerLoops(nest)) {
            OptionalInt trips = nest.constantTrips(level);
            if (trips.isEmpty() || territory.step(level).asConstant().isEmpty()) {
                return false;
            }
            length += Math.abs((long) territory.step(level).constant()) * (trips.getAsInt() - 1);
        }
        return length <= stride;
    }

    private static Value isAtLeast(Linear step, Value length, Entry entry) {
        return entry.ir().compare(Comparison.UGE, entry.ir().abs(entry.emit(step)), length);
    }

    private void keepApart(Territory one, Territory other, Test excuse) {
        tests.put(List.of(one.base(), other.base()), entry -> {
            Builder ir = entry.ir();
            Value distance = ir.sub(lowest(other, entry), lowest(one, entry));
            Value areApart = ir.and(
                    ir.compare(Comparison.UGE, distance, length(one, entry)),
                    ir.compare(Comparison.UGE, ir.sub(0, distance), length(other, entry)));
            return ir.or(areApart, excuse.emit(entry));
        });
        if (one.members()
                .toList()
                .withAll(other.members())
                .anySatisfy(each -> !nest.alwaysRuns(each.access().block()))) {
            limitTrips();
        }
    }

    private void limitTrips() {
        tests.put(nest, entry -> entry.ir().compare(Comparison.ULT, entry.trips(nest.loop()), MOST_GUARDED_TRIPS));
    }

    private Value lowest(Territory territory, Entry entry) {
        return entry.ir().add(territory.emitLowest(entry), Math.min(0, laterCopies(territory)));
    }

    private Value length(Territory territory, Entry entry) {
        return entry.ir()
                .add(territory.emitLength(territory.steps().keySet(), entry), Math.abs(laterCopies(territory)));
    }

    /** How far the last copy lies from the first. */
    private int laterCopies(Territory territory) {
        return territory.step(nest.loop()).constant() / order.copies() * (order.copies() - 1);
    }
}
