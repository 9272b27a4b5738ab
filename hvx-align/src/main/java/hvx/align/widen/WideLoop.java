package hvx.align.widen;

import java.util.HashMap;
import hvx.core.emit.HvxOps;
import java.util.Map;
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
        work.carriers().forEachInBoth(end.states(), (carrier, state) -> carrier.results().forEachInBoth(carrier.finish(entry, ir, state, trips), results::put));
        entry.leave(ir, value -> results.getIfAbsent(value, () -> entry.valueIn(ir.add(given, -1), value, ir)));
        entry.close(lockstep.emit(entry), start.block());
        LoopHints.markFallback(nest.latches());
    }

    /** Returns the place at which the code goes on. */
    private Builder loadTables(Entry entry, Builder start, Value trips, Map<Lookup, ListIterable<ListIterable<Value>>> tables) {
        for (Lookup lookup : work.lookups()) {
            lookup.contents().ifPresent(contents -> tables.put(lookup, lookup.planes(contents, new HvxOps(start, work.target()))));
        }
        return work.survey().map(survey -> {
            StepLoop.Progress end = steps(survey, entry, Map.of()).emit(start, trips);
            HvxOps hvx = new HvxOps(end.ir(), work.target());
            work.inMemory().forEachWithIndex((lookup, index) -> {
                Value reached = survey.carriers().get(index).finish(entry, end.ir(), end.states().get(index), trips).getOnly();
                tables.put(lookup, lookup.planes(lookup.read(entry, reached, hvx), hvx));
            });
            return end.ir();
        }).orElse(start);
    }

    private StepLoop steps(LaneWork some, Entry entry, Map<Lookup, ListIterable<ListIterable<Value>>> tables) {
        return new StepLoop(new Widener.Setup(some, entry, new Outside.Ahead(entry), tables), lanes, form);
    }
}
