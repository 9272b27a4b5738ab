package hvx.sim.verify.trial;

import hvx.sim.verify.trial.Factor.Option;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/** How one trial sets each factor. A factor is set when the run first needs it, since loads are found only by running. */
public final class TrialPlan {
    /**
     * The seed fixes the values that the option gives.
     *
     * @param pins values that replace some of those, by the {@linkplain TrialInput#index index}
     */
    public record Setting(Option option, long seed, Map<Integer, Long> pins) {}

    private final Map<Factor, Setting> inherited;
    private final Map<Factor, Setting> settings = new LinkedHashMap<>();
    private final MutableList<Option> novelties = Lists.mutable.empty();
    private final BiFunction<Factor, SplittableRandom, Option> chooser;
    private final long plainCount;
    private final long seed;
    private final SplittableRandom random;

    /** Takes also the count for those factors of its copies that it has not set itself. */
    public TrialPlan(
            Map<Factor, Setting> inherited,
            BiFunction<Factor, SplittableRandom, Option> chooser,
            long plainCount,
            long seed) {
        this.plainCount = plainCount;
        this.inherited = inherited;
        this.chooser = chooser;
        this.seed = seed;
        this.random = new SplittableRandom(seed);
    }

    Setting of(Factor factor) {
        return settings.computeIfAbsent(factor, this::set);
    }

    /** The factors that the run needed, in that order. */
    public Map<Factor, Setting> settings() {
        return new LinkedHashMap<>(settings);
    }

    /** The options that were not inherited, among which is the cause of any failure. */
    public List<Option> novelties() {
        return novelties.asUnmodifiable();
    }

    public boolean isNovel(Factor factor) {
        return !inherited.containsKey(factor);
    }

    /** The same trial, to be run again or changed. Knobs that only the change reaches get their safest options. */
    public TrialPlan copy() {
        Map<Factor, Setting> all = new LinkedHashMap<>(inherited);
        all.putAll(settings);
        return new TrialPlan(all, (factor, unused) -> factor.opening(plainCount), plainCount, seed + 1);
    }

    /** The same trial but for one number. */
    public TrialPlan pinning(TrialInput input) {
        TrialPlan changed = copy();
        changed.inherited.computeIfPresent(input.factor(), (factor, setting) -> {
            Map<Integer, Long> pins = new HashMap<>(setting.pins());
            pins.put(input.index(), input.value());
            return new Setting(setting.option(), setting.seed(), pins);
        });
        return changed;
    }

    /** The same trial but for one factor. */
    public TrialPlan drawing(Factor factor, Distribution draw) {
        TrialPlan changed = copy();
        changed.inherited.put(factor, new Setting(new Option(draw, 1), seed, Map.of()));
        return changed;
    }

    /** The same pointers and counts, with new data of the kind that hides the fewest faults. */
    public TrialPlan withPlainData(boolean isModerate, SplittableRandom seeds) {
        return withData(factor -> factor.plain(isModerate), seeds);
    }

    /** The same pointers and counts, with zeroes in memory. */
    public TrialPlan withZeroes(SplittableRandom seeds) {
        return withData(factor -> factor.optionFor(new Distribution.Filling(ByteFill.ZEROES)), seeds);
    }

    private TrialPlan withData(Function<Factor, Option> choice, SplittableRandom seeds) {
        TrialPlan changed = copy();
        changed.inherited.replaceAll((factor, setting) -> factor.role == Factor.Role.DATA
                ? new Setting(choice.apply(factor), seeds.nextLong(), setting.pins())
                : setting);
        return changed;
    }

    private Setting set(Factor factor) {
        Setting setting = inherited.get(factor);
        if (setting != null) {
            return setting;
        }
        Option option = chooser.apply(factor, random);
        if (factor.hasChoice()) {
            novelties.add(option);
        }
        return new Setting(option, random.nextLong(), Map.of());
    }
}
