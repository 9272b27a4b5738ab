package hvx.align.widen;

import hvx.align.carry.Carrier;
import hvx.align.nest.Entry;
import hvx.align.nest.Lockstep;
import hvx.align.nest.Nest;
import hvx.core.emit.HvxOps;
import hvx.core.emit.LoopHints;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.Value;
import java.util.HashMap;
import java.util.Map;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.map.MutableMap;

/**
 * Puts the vector form of a nest in its place. The scalar nest stays only if a test for overlap may fail.
 */
public record WideLoop(LaneWork work, int lanes, Lockstep lockstep, StepForm form) {
    public void apply() {
        Nest nest = work.nest();
        Entry entry = Entry.open(nest);
        Value given = entry.trips(nest.loop());
        Value trips = entry.ir().mul(given, work.copies());
        Builder start = entry.newBlock("vector");
        Map<Lookup, ListIterable<ListIterable<Value>>> tables = new HashMap<>();
        StepLoop steps = steps(work, entry, tables, form);
        StepLoop.Progress end = steps.emit(loadTables(entry, start, trips, tables), trips);
        Builder ir = end.ir();
        MutableMap<Value, Value> results = Maps.mutable.empty();
        work.carriers()
                .flatCollect(Carrier::results)
                .forEachInBoth(steps.results(end, trips).states().getOnly(), results::put);
        entry.leave(ir, value -> results.getIfAbsent(value, () -> entry.valueIn(ir.add(given, -1), value, ir)));
        entry.close(lockstep.emit(entry), start.block());
        LoopHints.markFallback(nest.latches());
    }

    /** Returns the place at which the code goes on. */
    private Builder loadTables(
            Entry entry, Builder start, Value trips, Map<Lookup, ListIterable<ListIterable<Value>>> tables) {
        for (Lookup lookup : work.lookups()) {
            lookup.contents()
                    .ifPresent(
                            contents -> tables.put(lookup, lookup.planes(contents, new HvxOps(start, work.target()))));
        }
        return work.survey()
                .map(survey -> {
                    StepLoop.Progress end = survey(survey, entry, start, trips);
                    HvxOps hvx = new HvxOps(end.ir(), work.target());
                    work.inMemory()
                            .forEachInBoth(
                                    end.states().getOnly(),
                                    (lookup, reached) ->
                                            tables.put(lookup, lookup.planes(lookup.read(entry, reached, hvx), hvx)));
                    return end.ir();
                })
                .orElse(start);
    }

    /** Finds the blocks that each table's indices reach. Once those of one step have reached them all, no more need be seen. */
    private StepLoop.Progress survey(LaneWork survey, Entry entry, Builder start, Value trips) {
        StepLoop whole = steps(survey, entry, Map.of(), form);
        if (form != StepForm.FAST) {
            return whole.results(whole.emit(start, trips), trips);
        }
        StepLoop single = steps(survey, entry, Map.of(), StepForm.SINGLE);
        StepLoop.Progress first =
                single.results(single.emit(start, entry.ir().call(Intrinsic.UMIN, trips, Constant.i32(lanes))), trips);
        HvxOps hvx = new HvxOps(first.ir(), work.target());
        Value isDone = work.inMemory()
                .collectWithIndex((lookup, index) ->
                        lookup.isAll(entry, first.states().getOnly().get(index), hvx))
                .reduce(first.ir()::and)
                .orElseThrow();
        return whole.when(
                first.ir().not(first.ir().or(isDone, first.ir().compare(Comparison.ULE, trips, lanes))),
                first,
                from -> whole.results(whole.emit(from.ir(), trips), trips));
    }

    private StepLoop steps(
            LaneWork some, Entry entry, Map<Lookup, ListIterable<ListIterable<Value>>> tables, StepForm shape) {
        return new StepLoop(new Widener.Setup(some, entry, new Outside.Ahead(entry), tables), lanes, shape);
    }
}
