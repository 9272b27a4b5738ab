package hvx.align.widen;

import hvx.align.nest.Entry;
import hvx.align.nest.Lockstep;
import hvx.align.nest.Nest;
import hvx.core.emit.HvxOps;
import hvx.core.emit.LoopHints;
import hvx.core.ir.Builder;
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
        StepLoop.Progress end = steps(work, entry, tables).emit(loadTables(entry, start, trips, tables), trips);
        Builder ir = end.ir();
        MutableMap<Value, Value> results = Maps.mutable.empty();
        work.carriers().forEachInBoth(end.states(), (carrier, state) -> carrier.results()
                .forEachInBoth(carrier.finish(entry, ir, state, trips), results::put));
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
                    StepLoop.Progress end = steps(survey, entry, Map.of()).emit(start, trips);
                    HvxOps hvx = new HvxOps(end.ir(), work.target());
                    work.inMemory().forEachWithIndex((lookup, index) -> {
                        Value reached = survey.carriers()
                                .get(index)
                                .finish(entry, end.ir(), end.states().get(index), trips)
                                .getOnly();
                        tables.put(lookup, lookup.planes(lookup.read(entry, reached, hvx), hvx));
                    });
                    return end.ir();
                })
                .orElse(start);
    }

    private StepLoop steps(LaneWork some, Entry entry, Map<Lookup, ListIterable<ListIterable<Value>>> tables) {
        return new StepLoop(new Widener.Setup(some, entry, new Outside.Ahead(entry), tables), lanes, form);
    }
}
