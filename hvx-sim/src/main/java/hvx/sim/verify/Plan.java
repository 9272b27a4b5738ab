package hvx.sim.verify;

import hvx.sim.verify.Knob.Option;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/** How one trial sets each knob. A knob is set when the run first needs it, since loads are found only by running. */
final class Plan {
    /** The seed fixes the values that the option gives. */
    record Setting(Option option, long seed) {}

    private final Map<Knob, Setting> inherited;
    private final Map<Knob, Setting> settings = new LinkedHashMap<>();
    private final MutableList<Option> novelties = Lists.mutable.empty();
    private final BiFunction<Knob, SplittableRandom, Option> chooser;
    private final SplittableRandom random;

    Plan(Map<Knob, Setting> inherited, BiFunction<Knob, SplittableRandom, Option> chooser, SplittableRandom random) {
        this.inherited = inherited;
        this.chooser = chooser;
        this.random = random;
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

    private Setting set(Knob knob) {
        Setting setting = inherited.get(knob);
        if (setting != null) {
            return setting;
        }
        Option option = chooser.apply(knob, random);
        if (knob.hasChoice()) {
            novelties.add(option);
        }
        return new Setting(option, random.nextLong());
    }
}
