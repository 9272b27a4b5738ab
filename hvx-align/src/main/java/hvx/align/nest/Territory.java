package hvx.align.nest;

import hvx.align.address.Span;
import hvx.core.analysis.Linear;
import hvx.core.graph.Loop;
import hvx.core.ir.Block;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Value;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;

/**
 * The references of a nest that lie at constant distances from each other, and move by fixed steps.
 *
 * @param steps what an iteration adds to the address, for each loop of the nest that moves it
 */
record Territory(ListIterable<Reference> members, Map<Loop<Block>, Linear> steps) {
    /** Empty if a test ahead of the nest could not tell what they touch. */
    static Optional<Territory> of(ListIterable<Reference> members, Nest nest) {
        Map<Loop<Block>, Linear> steps = new LinkedHashMap<>();
        Reference first = members.getFirst();
        Linear start = first.address();
        for (Loop<Block> level = nest.level(first.access().block());
                level != null && nest.loop().contains(level);
                level = level.parent()) {
            Linear step = start.step(level);
            if (!step.equals(Linear.of(0))) {
                steps.put(level, step);
            }
            start = start.atStartOf(level);
        }
        boolean isKnown = nest.isFixed(start)
                && nest.isKnownOnEntry(first.pointer())
                && steps.values().stream().allMatch(nest::isFixed)
                && steps.keySet().stream()
                        .allMatch(level -> nest.tripCount(level).isPresent());
        return isKnown ? Optional.of(new Territory(members, steps)) : Optional.empty();
    }

    Linear base() {
        return members.getFirst().address().symbolic();
    }

    Linear step(Loop<Block> level) {
        return steps.getOrDefault(level, Linear.of(0));
    }

    /** The bytes of one iteration, counted from the base. */
    Span span() {
        return members.collect(Reference::span).reduce(Span::hull).orElseThrow();
    }

    /** The inner loops that move it. */
    ListIterable<Loop<Block>> innerLoops(Nest nest) {
        return Lists.mutable.withAll(steps.keySet()).without(nest.loop());
    }

    /** Emits the base's address in the first iteration. */
    Value emitBase(Entry entry) {
        Reference first = members.getFirst();
        return entry.ir()
                .add(
                        entry.ir().address(entry.first().value(first.pointer())),
                        first.offset() - first.address().constant());
    }

    /** Emits the lowest address that it ever touches. */
    Value emitLowest(Entry entry) {
        Builder ir = entry.ir();
        Value lowest = ir.add(emitBase(entry), span().start());
        for (Loop<Block> level : steps.keySet()) {
            lowest = ir.add(lowest, ir.mul(ir.min(entry.emit(step(level)), 0), ir.add(entry.trips(level), -1)));
        }
        return lowest;
    }

    /** Emits how many bytes it spans while these loops run. */
    Value emitLength(Iterable<Loop<Block>> levels, Entry entry) {
        Builder ir = entry.ir();
        Value length = Constant.i32(span().length());
        for (Loop<Block> level : levels) {
            length = ir.add(ir.mul(ir.add(entry.trips(level), -1), ir.abs(entry.emit(step(level)))), length);
        }
        return length;
    }
}
