package hvx.align.widen;

import hvx.align.carry.Carrier;
import hvx.align.nest.Entry;
import hvx.core.emit.LoopHints;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;

/** Emits the steps that cover some iterations of a nest: a loop of whole ones, and then one for what is left. */
final class StepLoop {
    /** The state of each carrier, at the end of a block that has no terminator yet. */
    record Progress(Builder ir, ListIterable<ListIterable<Value>> states) {
        Progress at(Builder place) {
            return new Progress(place, states);
        }
        /** With more values for a join to merge. */
        Progress with(Value... more) {
            return new Progress(ir, states.toList().with(Lists.fixedSize.of(more)));
        }
    }

    private final Widener.Setup setup;
    private final LaneWork work;
    private final Entry entry;
    private final int lanes;
    private final StepForm form;

    StepLoop(Widener.Setup setup, int lanes, StepForm form) {
        this.setup = setup;
        this.work = setup.work();
        this.entry = setup.entry();
        this.lanes = lanes;
        this.form = form;
    }

    /** Takes at least one iteration. */
    Progress emit(Builder ir, Value trips) {
        Progress start = new Progress(ir, work.carriers().collect(carrier -> carrier.start(entry, lanes)));
        return switch (form) {
            case FAST -> work.isRepeatable() ? overlapping(start, trips) : wholeAndRest(start, trips);
            case SINGLE -> step(start, Constant.i32(0), Optional.of(trips));
            case BRIEF -> brief(start, trips);
            case COMPACT -> repeat(start, trips);
        };
    }

    /** What the carriers have found, as one state. */
    Progress results(Progress end, Value trips) {
        return new Progress(
                end.ir(),
                Lists.fixedSize.of(work.carriers()
                        .collectWithIndex((carrier, at) ->
                                carrier.finish(entry, end.ir(), end.states().get(at), trips))
                        .flatCollect(each -> each)));
    }

    /** The usual way, past the loop, waits for none of the loop's arithmetic. */
    private Progress brief(Progress start, Value trips) {
        Progress middle =
                when(entry.ir().compare(Comparison.UGT, trips, lanes), start.with(Constant.i32(0), trips), from -> {
                    Value whole = from.ir().and(from.ir().add(trips, -1), -lanes);
                    Value rest = from.ir().sub(trips, whole);
                    return repeat(start.at(from.ir()), whole).with(whole, rest);
                });
        ListIterable<Value> rest = middle.states().getLast();
        return step(
                new Progress(middle.ir(), middle.states().take(start.states().size())),
                rest.getFirst(),
                Optional.of(rest.getLast()));
    }

    private Progress wholeAndRest(Progress start, Value trips) {
        boolean keepsLast = work.readsPastLastLane();
        Builder ir = entry.ir();
        Value whole = ir.and(ir.add(trips, keepsLast ? -1 : 0), -lanes);
        Value isLong = ir.compare(keepsLast ? Comparison.UGT : Comparison.UGE, trips, lanes);

        Value rest = ir.sub(trips, whole);
        Progress middle = when(isLong, start, from -> inRuns(from, whole));
        return when(
                keepsLast ? Constant.TRUE : ir.compare(Comparison.NE, rest, 0),
                middle,
                from -> step(from, whole, Optional.of(rest)));
    }

    /** The last step is a whole one too, which does some iterations again. It comes first, as nothing depends on the order. A nest is too much code to have once more, so there the loop takes it. */
    private Progress overlapping(Progress start, Value trips) {
        Builder ir = entry.ir();
        Value isLong = ir.compare(Comparison.UGE, trips, lanes);
        Value whole = ir.and(ir.add(trips, -1), -lanes);
        return either(
                isLong,
                start,
                from -> work.nest().loop().isInnermost()
                        ? when(
                                ir.compare(Comparison.NE, whole, 0),
                                step(from, ir.add(trips, -lanes), Optional.empty()),
                                last -> repeat(last, whole))
                        : repeat(from, Constant.i32(0), ir.add(whole, lanes), Optional.of(ir.add(trips, -lanes))),
                from -> step(from, Constant.i32(0), Optional.of(trips)));
    }

    Progress when(Value condition, Progress before, UnaryOperator<Progress> body) {
        return either(condition, before, body, same -> same);
    }

    private Progress either(
            Value condition, Progress before, UnaryOperator<Progress> ifTrue, UnaryOperator<Progress> ifFalse) {
        if (condition instanceof Constant.Int) {
            return (condition.equals(Constant.TRUE) ? ifTrue : ifFalse).apply(before);
        }
        Builder then = entry.newBlock("steps");
        Progress one = ifTrue.apply(new Progress(then, before.states()));
        Builder otherwise = entry.newBlock("steps");
        Progress other = ifFalse.apply(new Progress(otherwise, before.states()));
        Instruction branch = before.ir().branch(condition, then.block(), otherwise.block());
        if (form == StepForm.FAST) {
            LoopHints.expectFirst(branch);
        }
        Progress join = joined(entry.newBlock("stepped"), one);
        feed(join, other);
        List.of(one, other).forEach(arm -> arm.ir().jump(join.ir().block()));
        return join;
    }

    /** Whole steps, in runs that are short enough for the carriers that count in narrow lanes. */
    private Progress inRuns(Progress before, Value end) {
        ListIterable<Carrier> carriers = work.carriers();
        int steps = carriers.collectInt(Carrier::longestRun).minIfEmpty(Integer.MAX_VALUE);
        if (steps == Integer.MAX_VALUE) {
            return repeat(before, end);
        }
        Progress header = joined(entry.newBlock("run"), before);
        Builder ir = header.ir();
        before.ir().jump(ir.block());
        Instruction first = ir.phi(Type.I32);
        Value last = ir.add(first, ir.call(Intrinsic.UMIN, ir.sub(end, first), Constant.i32((long) steps * lanes)));
        Progress run = repeat(
                new Progress(
                        ir,
                        carriers.collectWithIndex(
                                (each, at) -> each.openRun(header.states().get(at), lanes))),
                first,
                last,
                Optional.empty());
        Progress after = new Progress(
                run.ir(),
                carriers.collectWithIndex(
                        (each, at) -> each.closeRun(run.states().get(at), first, run.ir())));
        first.addIncoming(Constant.i32(0), before.ir().block());
        first.addIncoming(last, run.ir().block());
        feed(header, after);
        Builder exit = entry.newBlock("end");
        run.ir().branch(run.ir().compare(Comparison.NE, last, end), ir.block(), exit.block());
        return after.at(exit);
    }

    private Progress repeat(Progress before, Value end) {
        return repeat(before, Constant.i32(0), end, Optional.empty());
    }

    /**
     * Steps through some iterations, at least one.
     *
     * @param latest where the last step starts, if that overlaps the one before
     */
    private Progress repeat(Progress before, Value start, Value end, Optional<Value> latest) {
        boolean isCompact = form == StepForm.COMPACT;
        Progress header = joined(entry.newBlock("step"), before);
        before.ir().jump(header.ir().block());
        Instruction index = header.ir().phi(Type.I32);
        Value left = header.ir().sub(end, index);
        Progress after = step(
                header,
                latest.map(last -> header.ir().call(Intrinsic.UMIN, index, last))
                        .orElse(index),
                isCompact
                        ? Optional.of(header.ir().call(Intrinsic.UMIN, left, Constant.i32(lanes)))
                        : Optional.empty());
        Builder ir = after.ir();
        Value next = ir.add(index, lanes);
        index.addIncoming(start, before.ir().block());
        index.addIncoming(next, ir.block());
        feed(header, after);
        Builder exit = entry.newBlock("end");
        Instruction latch = ir.branch(
                isCompact ? ir.compare(Comparison.UGT, left, lanes) : ir.compare(Comparison.NE, next, end),
                header.ir().block(),
                exit.block());
        if (form != StepForm.FAST) {
            LoopHints.markFallback(Lists.fixedSize.of(latch));
            LoopHints.forbidPipelining(Lists.fixedSize.of(latch));
        }
        return new Progress(exit, after.states());
    }

    private Progress step(Progress before, Value index, Optional<Value> count) {
        Widener step = new Widener(setup, before.ir(), lanes, index, count);
        ListIterable<ListIterable<Value>> states = step.emit(before.states());
        return new Progress(step.ir(), states);
    }

    /** Phis for the states, with their first entries. */
    private static Progress joined(Builder ir, Progress first) {
        Progress join = new Progress(
                ir, first.states().collect(state -> state.<Value>collect(vector -> ir.phi(vector.type()))));
        feed(join, first);
        return join;
    }

    private static void feed(Progress join, Progress source) {
        join.states()
                .forEachInBoth(
                        source.states(),
                        (phis, state) -> phis.forEachInBoth(state, (phi, vector) -> ((Instruction) phi)
                                .addIncoming(vector, source.ir().block())));
    }
}
