package hvx.sim.verify.search;

import hvx.sim.verify.feedback.ComparedPair;
import hvx.sim.verify.feedback.ComparisonLog.Slot;
import hvx.sim.verify.feedback.RootFinder;
import hvx.sim.verify.feedback.RootFinder.Point;
import hvx.sim.verify.trial.TrialInput;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;

/** Changes one input of a trial until one lane of a comparison stands where it is wanted. */
final class BoundarySearch {
    /**
     * How it ended.
     *
     * @param isSettled whether the best trial suffices, or has the operands equal or about to cross
     * @param probes all the trials on the way, also those that did not reach the comparison
     */
    record Result(Probe best, boolean isSettled, List<Probe> probes) {}

    private final Probe base;
    private final TrialInput input;
    private final Slot slot;
    private final BiFunction<Probe, TrialInput, Optional<Probe>> run;
    private final Map<Long, Probe> byValue = new LinkedHashMap<>();

    BoundarySearch(Probe base, TrialInput input, Slot slot, BiFunction<Probe, TrialInput, Optional<Probe>> run) {
        this.base = base;
        this.input = base.own(input).orElse(input);
        this.slot = slot;
        this.run = run;
        byValue.put(this.input.value(), base);
    }

    /** Takes a trial that differs from the first in that input only. */
    void know(Probe probe) {
        probe.own(input).ifPresent(own -> byValue.putIfAbsent(own.value(), probe));
    }

    Result search(long step, Predicate<ComparedPair> suffices) {
        Point start = new Point(input.value(), base.comparisons().at(slot).orElseThrow());
        RootFinder finder = new RootFinder(input.lane(), step, start, this::operandsWith, suffices);
        byValue.forEach(
                (value, probe) -> probe.comparisons().at(slot).ifPresent(seen -> finder.know(new Point(value, seen))));
        Probe best = byValue.getOrDefault(finder.search().value(), base);
        return new Result(best, finder.isSettled(), List.copyOf(byValue.values()));
    }

    private Optional<ComparedPair> operandsWith(long value) {
        Optional<Probe> probe = run.apply(base, input.with(value));
        probe.ifPresent(found -> byValue.put(value, found));
        return probe.flatMap(found -> found.comparisons().at(slot));
    }
}
