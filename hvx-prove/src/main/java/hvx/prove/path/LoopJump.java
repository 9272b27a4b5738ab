package hvx.prove.path;

import static java.util.Objects.requireNonNull;

import hvx.prove.meaning.LaneRow;
import hvx.prove.term.BitVector;
import hvx.prove.term.FormulaKind;
import hvx.prove.term.Formulas;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;

/**
 * Jumps over all but the last iteration of a loop, however many there are. The count is guessed from the comparisons
 * that end the loop. The solver then checks that every iteration before it stays in the loop, and reads nothing that
 * an earlier one wrote, so a wrong guess costs only time.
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

    LoopJump(Explorer.Judge judge, PathState start, LoopForm form) {
        this.judge = judge;
        this.start = start;
        this.form = form;
        this.all = start.side.call().all;
        this.iteration = all.fresh("iteration", Integer.SIZE);
        this.body = form.happenings(iteration);
    }

    /** Whether there is anything to jump over. */
    BitVector goesRound() {
        return form.stays(all.word(0));
    }

    /** The state before the last iteration, whose news are what all the others do. */
    Optional<PathState> jump(ImmutableList<BitVector> facts) {
        for (BitVector count : counts()) {
            Happening.Repetition times = new Happening.Repetition(iteration, count);
            MutableList<Happening.Access> accesses =
                    body.selectInstancesOf(Happening.Access.class).collect(each -> each.repeated(times));
            if (!accesses.allSatisfy(each -> each.written() == null || hasOwnBytes(each))) {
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
                return judge.shows(more, isSound(times, accesses))
                        ? Optional.of(after(times, conditions, accesses))
                        : Optional.empty();
            }
        }
        return Optional.empty();
    }

    private MutableList<BitVector> assumed(MutableList<? extends Happening> happenings) {
        return happenings
                .selectInstancesOf(Happening.Condition.class)
                .select(each -> start.side.isInput() && each.isDefinedness())
                .collect(Happening.Condition::truth);
    }

    /** From each comparison of two numbers that draw nearer by a constant step. */
    private MutableList<BitVector> counts() {
        MutableList<BitVector> counts = Lists.mutable.empty();
        for (BitVector part : form.stays(iteration).parts()) {
            if ((part.is(FormulaKind.EQUAL) || part.is(FormulaKind.BELOW) || part.is(FormulaKind.LESS))
                    && part.mentions(iteration)) {
                BitVector gap = part.operand(0).minus(part.operand(1));
                BitVector first = gap.with(iteration, iteration.of(0));
                BitVector step = gap.with(iteration, iteration.of(1)).minus(first);
                if (step.isConstant() && !step.isZero()) {
                    BitVector distance = step.signedValue().signum() > 0 ? first.negated() : first;
                    BitVector size =
                            all.constant(step.width(), step.signedValue().abs());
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

    private BitVector isSound(Happening.Repetition times, MutableList<Happening.Access> accesses) {
        BitVector earlier = all.fresh("earlier", Integer.SIZE);
        BitVector depends = all.truth(false);
        for (Happening.Access store : accesses.select(each -> each.written() != null)) {
            Happening.Access past = store.map(formula -> formula.with(iteration, earlier));
            for (Happening.Access load : accesses.select(
                    each -> each.written() == null && each.space().equals(store.space()))) {
                depends = depends.or(load.happens().and(past.meets(load.address(), load.size())));
            }
        }
        BitVector staysClean = start.side.isInput() ? all.truth(true) : form.makesNoPoison(iteration);
        return times.holds()
                .implies(staysClean.and(earlier.below(iteration).and(depends).not()));
    }

    private PathState after(
            Happening.Repetition times,
            MutableList<Happening.Condition> conditions,
            MutableList<Happening.Access> accesses) {
        PathState state = form.before(iteration, times.count());
        state.news.withAll(conditions).withAll(accesses);
        MutableList<Happening.Access> stores = accesses.select(each -> each.written() != null);
        for (Space space : stores.collect(Happening.Access::space).distinct()) {
            state.memory.put(
                    space,
                    start.contents(space)
                            .under(written(stores.select(each -> each.space().equals(space)), times)));
        }
        return state;
    }

    /** Of the stores that reach a byte, that of the latest iteration wins, and then the last in the body. */
    private Contents written(List<Happening.Access> stores, Happening.Repetition times) {
        Contents sum = Contents.unwritten(LaneRow.of(all.constant(Byte.SIZE, 0)));
        BitVector latest = all.word(0);
        for (Happening.Access store : joined(stores)) {
            long stride = store.stride().orElseThrow();
            BitVector offset = Contents.address(all).minus(store.first());
            BitVector writer = stride == 0
                    ? times.count().plus(-1)
                    : (stride > 0 ? offset : store.size().plus(-1).minus(offset)).over(all.word(Math.abs(stride)));
            Contents own = requireNonNull(store.written()).map(formula -> formula.with(iteration, writer));
            BitVector wins = writer.below(times.count())
                    .and(own.isWritten())
                    .and(sum.isWritten().and(writer.below(latest)).not());
            sum = new Contents(
                    sum.isWritten().isZero() ? own.bytes() : own.bytes().orElse(wins, sum.bytes()),
                    sum.isWritten().or(wins));
            latest = wins.choose(writer, latest);
        }
        return sum;
    }

    /** Stores that together keep within one stride, as those of an unrolled loop do, are one store. */
    private static List<Happening.Access> joined(List<Happening.Access> stores) {
        Happening.Access first = stores.get(0);
        MutableList<BitVector> offsets =
                Lists.mutable.withAll(stores).collect(each -> each.address().minus(first.address()));
        if (!offsets.allSatisfy(BitVector::isConstant)) {
            return stores;
        }
        long least = offsets.collectLong(each -> each.signedValue().longValue()).min();
        long end = offsets.collectWithIndex((each, at) -> each.signedValue().longValue()
                        + stores.get(at).size().value().longValue())
                .max();
        Contents all = stores.stream()
                .map(each -> requireNonNull(each.written()))
                .reduce(Contents::under)
                .orElseThrow();
        return end - least > Math.abs(first.stride().orElseThrow())
                ? stores
                : List.of(new Happening.Access(
                        first.space(),
                        first.address().plus(least),
                        first.size().of(end - least),
                        first.happens(),
                        false,
                        all,
                        first.repetition(),
                        first.where()));
    }
}
