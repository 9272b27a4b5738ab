package hvx.prove.path;

import static java.util.Objects.requireNonNull;

import hvx.prove.term.BitVector;
import hvx.prove.term.FormulaKind;
import hvx.prove.term.Formulas;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;

/**
 * Jumps over all but the last iteration of a loop, however many there are. The count is guessed from the comparisons
 * that end the loop. The solver then checks that every iteration before it stays in the loop, so a wrong guess
 * costs only time.
 */
final class LoopJump {
    /** No object is larger. */
    private static final long MOST_BYTES = Integer.MAX_VALUE;

    private final Explorer.Judge judge;
    private final PathState start;
    private final LoopForm form;
    private final Formulas all;
    private final BitVector iteration;
    private final MutableList<Happening> body;

    /** If its loads allow for earlier iterations, the stores by which they do. */
    private final @Nullable List<List<BitVector>> foreseen;

    private LoopJump(Explorer.Judge judge, PathState start, LoopForm form, @Nullable LoopJump plain) {
        this.judge = judge;
        this.start = start;
        this.form = form;
        this.all = start.side.call().all;
        this.iteration = plain == null ? all.fresh("iteration", Integer.SIZE) : plain.iteration;
        this.body = form.happenings(iteration);
        this.foreseen = plain == null ? null : plain.places();
    }

    static Optional<LoopJump> at(Explorer.Judge judge, PathState start) {
        return LoopForm.of(start, (state, trips) -> {}).map(form -> new LoopJump(judge, start, form, null));
    }

    /** Whether there is anything to jump over. */
    BitVector goesRound() {
        return form.stays(all.word(0));
    }

    /** The state before the last iteration, whose news are what all the others do. */
    Optional<PathState> jump(ImmutableList<BitVector> facts) {
        for (BitVector count : counts(form.stays(iteration), iteration)) {
            Happening.Repetition times = new Happening.Repetition(iteration, count);
            MutableList<Happening.Access> accesses =
                    body.selectInstancesOf(Happening.Access.class).collect(each -> each.repeated(times));
            if (!accesses.allSatisfy(each -> each.written() == null ? hasKnownBytes(each) : hasOwnBytes(each))) {
                return Optional.empty();
            }
            // Only then may the input's iterations be taken to have run.
            if (!judge.shows(facts.newWith(times.holds()), form.stays(iteration))) {
                continue;
            }
            MutableList<Happening.Condition> conditions = conditions(times, accesses);
            ImmutableList<BitVector> more = facts.newWithAll(assumed(conditions));
            if (judge.shows(
                    more.newWithAll(assumed(form.happenings(count))),
                    form.stays(count).not())) {
                if (foreseen == null && !isIndependent(more, times, accesses)) {
                    return withDependence(accesses).flatMap(other -> other.jump(facts));
                }
                return start.side.isInput() || judge.shows(more.newWith(times.holds()), form.makesNoPoison(iteration))
                        ? Optional.of(after(times, conditions, accesses))
                        : Optional.empty();
            }
        }
        return Optional.empty();
    }

    /** The same loop, in which a load of what an earlier iteration has stored gets {@link FinalBytes}. */
    private Optional<LoopJump> withDependence(MutableList<Happening.Access> accesses) {
        MutableList<Happening.Access> stores = accesses.select(each -> each.written() != null);
        if (!stores.allSatisfy(store -> start.side.finalBytes().isAllowed(store.space())
                && store.stride().orElseThrow() != 0)) {
            return Optional.empty();
        }
        return LoopForm.of(start, (state, trips) -> contentsAfter(stores, trips)
                        .forEach((space, bytes) -> state.addFinalBytes(space, bytes.isWritten())))
                .map(other -> new LoopJump(judge, start, other, this))
                .filter(other -> other.places().equals(other.foreseen));
    }

    /** Where each store writes. */
    private List<List<BitVector>> places() {
        return body.selectInstancesOf(Happening.Access.class)
                .select(each -> each.written() != null)
                .collect(store ->
                        List.of(store.address(), requireNonNull(store.written()).isWritten()));
    }

    private MutableList<BitVector> assumed(MutableList<? extends Happening> happenings) {
        return happenings
                .selectInstancesOf(Happening.Condition.class)
                .select(each -> start.side.isInput() && each.isDefinedness())
                .collect(Happening.Condition::truth);
    }

    /** From each comparison of two numbers that draw nearer by a constant step. */
    static MutableList<BitVector> counts(BitVector stays, BitVector iteration) {
        MutableList<BitVector> counts = Lists.mutable.empty();
        for (BitVector part : stays.parts()) {
            if ((part.is(FormulaKind.EQUAL) || part.is(FormulaKind.BELOW) || part.is(FormulaKind.LESS))
                    && part.mentions(iteration)) {
                BitVector gap = part.operand(0).minus(part.operand(1));
                BitVector first = gap.with(iteration, iteration.of(0));
                BitVector step = gap.with(iteration, iteration.of(1)).minus(first);
                if (step.isConstant() && !step.isZero()) {
                    BitVector distance = step.signedValue().signum() > 0 ? first.negated() : first;
                    BitVector size = stays.all()
                            .constant(step.width(), step.signedValue().abs());
                    Stream.of(
                                    distance.over(size),
                                    distance.plus(-1).over(size).plus(1),
                                    distance.over(size).plus(1))
                            .forEach(count -> counts.add(count.resized(Integer.SIZE)));
                }
            }
        }
        return counts.distinct();
    }

    /** The candidate is held to the bytes that the input reads, and only a fixed stride gives those a formula. */
    private boolean hasKnownBytes(Happening.Access load) {
        return !start.side.isInput()
                || !load.space().isPublic()
                || load.stride().isPresent();
    }

    /** Whether a store's iterations keep apart, or all write the same bytes. */
    private boolean hasOwnBytes(Happening.Access store) {
        OptionalLong stride = store.stride();
        return stride.isPresent()
                && (stride.getAsLong() == 0
                        ? !requireNonNull(store.written()).isWritten().mentions(iteration)
                        : Math.abs(stride.getAsLong()) >= store.size().value().longValue());
    }

    /** The input assumes what its first and its last iteration need. A candidate must show what any needs. */
    private MutableList<Happening.Condition> conditions(
            Happening.Repetition times, MutableList<Happening.Access> accesses) {
        MutableList<Happening.Condition> conditions = Lists.mutable.empty();
        for (Happening.Condition each : body.selectInstancesOf(Happening.Condition.class)) {
            Happening.Condition inAny = each.map(truth -> times.holds().implies(truth));
            if (start.side.isInput() && each.isDefinedness()) {
                Stream.of(all.word(0), times.count().plus(-1))
                        .forEach(at -> conditions.add(inAny.map(truth -> truth.with(iteration, at))));
            } else {
                conditions.add(inAny);
            }
        }
        long longest =
                accesses.collectLong(each -> Math.abs(each.stride().orElse(0))).maxIfEmpty(0);
        long most = start.side.isInput() ? MOST_BYTES : 2 * MOST_BYTES;
        return longest == 0
                ? conditions
                : conditions.with(new Happening.Condition(
                        times.count().below(most / longest + (start.side.isInput() ? 1 : 0)),
                        true,
                        start.side.describe(start.place) + " may walk round the end of memory"));
    }

    /** Whether no iteration reads what an earlier one has written. */
    private boolean isIndependent(
            ImmutableList<BitVector> facts, Happening.Repetition times, MutableList<Happening.Access> accesses) {
        Map<Space, Contents> earlier = contentsAfter(accesses.select(each -> each.written() != null), iteration);
        return accesses.select(each -> each.written() == null).allSatisfy(load -> {
            Contents past = earlier.get(load.space());
            return past == null
                    || judge.shows(
                            facts.newWith(times.holds()),
                            load.happens()
                                    .and(load.anyByte().minus(load.address()).below(load.size()))
                                    .and(past.isWrittenAt(load.anyByte()))
                                    .not());
        });
    }

    private PathState after(
            Happening.Repetition times,
            MutableList<Happening.Condition> conditions,
            MutableList<Happening.Access> accesses) {
        PathState state = form.before(iteration, times.count());
        state.news.withAll(conditions).withAll(accesses);
        contentsAfter(accesses.select(each -> each.written() != null), times.count())
                .forEach((space, bytes) ->
                        state.memory.put(space, start.contents(space).under(bytes)));
        return state;
    }

    private Map<Space, Contents> contentsAfter(MutableList<Happening.Access> stores, BitVector trips) {
        Map<Space, Contents> spaces = new LinkedHashMap<>();
        stores.collect(Happening.Access::space)
                .distinct()
                .each(space -> spaces.put(
                        space,
                        LoopStores.written(stores.select(each -> each.space().equals(space)), iteration, trips)));
        return spaces;
    }
}
