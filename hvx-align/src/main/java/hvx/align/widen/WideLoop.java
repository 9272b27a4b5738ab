package hvx.align.widen;

import java.util.List;
import hvx.core.ir.Builder;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Constant;
import hvx.align.nest.Entry;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import org.eclipse.collections.api.list.ListIterable;
import hvx.align.nest.Lockstep;
import hvx.core.emit.LoopHints;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.map.MutableMap;
import hvx.align.nest.Nest;
import java.util.Optional;
import hvx.core.ir.Type;
import java.util.function.UnaryOperator;
import hvx.core.ir.Value;

/**
 * Puts the vector form of a nest in its place: a loop of whole steps, and then one masked step for what is left. The scalar
 * nest stays only if a test for overlap may fail.
 *
 * @param isCompact whether every step is masked, which takes less code and more time
 */
public record WideLoop(LaneWork work, int lanes, Lockstep lockstep, boolean isCompact) {
    /** The state of each carrier, at the end of a block that has no terminator yet. */
    private record Progress(Builder ir, ListIterable<ListIterable<Value>> states) {}

    public void apply() {
        Nest nest = work.nest();
        Entry entry = Entry.open(nest);
        Value given = entry.trips(nest.loop());
        Value trips = entry.ir().mul(given, work.copies());
        Progress start = new Progress(entry.newBlock("vector"), work.carriers().collect(carrier -> carrier.start(entry, lanes)));
        Progress end = isCompact ? repeat(entry, start, trips) : work.isRepeatable() ? overlapping(entry, start, trips) : wholeAndRest(entry, start, trips);
        MutableMap<Value, Value> results = Maps.mutable.empty();
        work.carriers().forEachInBoth(end.states(), (carrier, state) -> carrier.results().forEachInBoth(carrier.finish(entry, end.ir(), state, trips), results::put));
        entry.leave(end.ir(), value -> results.getIfAbsent(value, () -> entry.valueIn(end.ir().add(given, -1), value, end.ir())));
        entry.close(lockstep.emit(entry), start.ir().block());
        LoopHints.markFallback(nest.latches());
    }

    private Progress wholeAndRest(Entry entry, Progress start, Value trips) {
        Builder ir = entry.ir();
        boolean keepsLast = work.readsPastLastLane();
        Value whole = ir.and(ir.add(trips, keepsLast ? -1 : 0), -lanes);
        Value rest = ir.sub(trips, whole);
        Progress middle = when(ir.compare(Comparison.NE, whole, 0), entry, start, from -> repeat(entry, from, whole));
        return when(keepsLast ? Constant.TRUE : ir.compare(Comparison.NE, rest, 0), entry, middle, from -> step(entry, from, whole, Optional.of(rest)));
    }

    /** The last step is a whole one too, which does some iterations again. It comes first, as nothing depends on the order. */
    private Progress overlapping(Entry entry, Progress start, Value trips) {
        Builder ir = entry.ir();
        Value isLong = ir.compare(Comparison.UGE, trips, lanes);
        Value whole = ir.and(ir.add(trips, -1), -lanes);
        return either(isLong, entry, start,
                from -> when(ir.compare(Comparison.NE, whole, 0), entry, step(entry, from, ir.add(trips, -lanes), Optional.empty()), last -> repeat(entry, last, whole)),
                from -> step(entry, from, Constant.i32(0), Optional.of(trips)));
    }

    private Progress when(Value condition, Entry entry, Progress before, UnaryOperator<Progress> body) {
        return either(condition, entry, before, body, same -> same);
    }

    private Progress either(Value condition, Entry entry, Progress before, UnaryOperator<Progress> ifTrue, UnaryOperator<Progress> ifFalse) {
        if (condition instanceof Constant.Int) { return (condition.equals(Constant.TRUE) ? ifTrue : ifFalse).apply(before); }
        Builder then = entry.newBlock("steps");
        Progress one = ifTrue.apply(new Progress(then, before.states()));
        Builder otherwise = entry.newBlock("steps");
        Progress other = ifFalse.apply(new Progress(otherwise, before.states()));
        before.ir().branch(condition, then.block(), otherwise.block());
        Progress join = joined(entry.newBlock("stepped"), one);
        feed(join, other);
        List.of(one, other).forEach(arm -> arm.ir().jump(join.ir().block()));
        return join;
    }

    /** Steps through so many iterations, at least one. */
    private Progress repeat(Entry entry, Progress before, Value end) {
        Progress header = joined(entry.newBlock("step"), before);
        before.ir().jump(header.ir().block());
        Instruction index = header.ir().phi(Type.I32);
        Value left = header.ir().sub(end, index);
        Progress after = step(entry, header, index, isCompact ? Optional.of(header.ir().call(Intrinsic.UMIN, left, Constant.i32(lanes))) : Optional.empty());
        Builder ir = after.ir();
        Value next = ir.add(index, lanes);
        index.addIncoming(Constant.i32(0), before.ir().block());
        index.addIncoming(next, ir.block());
        feed(header, after);
        Builder exit = entry.newBlock("end");
        ir.branch(isCompact ? ir.compare(Comparison.UGT, left, lanes) : ir.compare(Comparison.NE, next, end), header.ir().block(), exit.block());
        return new Progress(exit, after.states());
    }

    private Progress step(Entry entry, Progress before, Value index, Optional<Value> count) {
        Widener step = new Widener(work, entry, before.ir(), lanes, index, count);
        ListIterable<ListIterable<Value>> states = step.emit(before.states());
        return new Progress(step.ir(), states);
    }

    /** Phis for the states, with their first entries. */
    private static Progress joined(Builder ir, Progress first) {
        Progress join = new Progress(ir, first.states().collect(state -> state.<Value>collect(vector -> ir.phi(vector.type()))));
        feed(join, first);
        return join;
    }

    private static void feed(Progress join, Progress source) {
        join.states().forEachInBoth(source.states(), (phis, state) -> phis.forEachInBoth(state, (phi, vector) -> ((Instruction) phi).addIncoming(vector, source.ir().block())));
    }
}
