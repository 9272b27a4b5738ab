package hvx.sim.verify;

import hvx.sim.verify.Knob.Option;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/** How one trial sets each knob. A knob is set when the run first needs it, since loads are found only by running. */
final class Plan {
    /**
     * The seed fixes the values that the option gives.
     *
     * @param pins values that replace some of those, by the {@linkplain Input#index index}
     */
    record Setting(Option option, long seed, Map<Integer, Long> pins) {}

    private final Map<Knob, Setting> inherited;
    private final Map<Knob, Setting> settings = new LinkedHashMap<>();
    private final MutableList<Option> novelties = Lists.mutable.empty();
    private final BiFunction<Knob, SplittableRandom, Option> chooser;
    private final long plainCount;
    private final long seed;
    private final SplittableRandom random;

    /** Takes also the count for those knobs of its copies that it has not set itself. */
    Plan(Map<Knob, Setting> inherited, BiFunction<Knob, SplittableRandom, Option> chooser, long plainCount, long seed) {
        this.plainCount = plainCount;
        this.inherited = inherited;
        this.chooser = chooser;
        this.seed = seed;
        this.random = new SplittableRandom(seed);
    }

    Setting of(Knob knob) {
        return settings.computeIfAbsent(knob, this::set);
    }

    /** The knobs that the run needed, in that order. */
    Map<Knob, Setting> settings() {
        return new LinkedHashMap<>(settings);
    }

    /** The options that were not inherited, among which is the cause of any failure. */
    List<Option> novelties() {
        return novelties.asUnmodifiable();
    }

    boolean isNovel(Knob knob) {
        return !inherited.containsKey(knob);
    }

    /** The same trial, to be run again or changed. Knobs that only the change reaches get their safest options. */
    Plan copy() {
        Map<Knob, Setting> all = new LinkedHashMap<>(inherited);
        all.putAll(settings);
        return new Plan(all, (knob, unused) -> knob.opening(plainCount), plainCount, seed + 1);
    }

    /** The same trial but for one number. */
    Plan pinning(Input input) {
        Plan changed = copy();
        changed.inherited.computeIfPresent(input.knob(), (knob, setting) -> {
            Map<Integer, Long> pins = new HashMap<>(setting.pins());
            pins.put(input.index(), input.value());
            return new Setting(setting.option(), setting.seed(), pins);
        });
        return changed;
    }

    /** The same trial but for one knob. */
    Plan drawing(Knob knob, Draw draw) {
        Plan changed = copy();
        changed.inherited.put(knob, new Setting(new Option(draw, 1), seed, Map.of()));
        return changed;
    }

    /** The same pointers and counts, with new data of the kind that hides the fewest faults. */
    Plan withPlainData(boolean isModerate, SplittableRandom seeds) {
        return withData(knob -> knob.plain(isModerate), seeds);
    }

    /** The same pointers and counts, with zeroes in memory. */
    Plan withZeroes(SplittableRandom seeds) {
        return withData(knob -> knob.optionFor(new Draw.Filling(Fill.ZEROES)), seeds);
    }

    private Plan withData(Function<Knob, Option> choice, SplittableRandom seeds) {
        Plan changed = copy();
        changed.inherited.replaceAll((knob, setting) -> knob.role == Knob.Role.DATA
                ? new Setting(choice.apply(knob), seeds.nextLong(), setting.pins())
                : setting);
        return changed;
    }

    private Setting set(Knob knob) {
        Setting setting = inherited.get(knob);
        if (setting != null) {
            return setting;
        }
        Option option = chooser.apply(knob, random);
        if (knob.hasChoice()) {
            novelties.add(option);
        }
        return new Setting(option, random.nextLong(), Map.of());
    }
}
