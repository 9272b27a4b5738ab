package hvx.sim.verify;

import java.util.List;
import java.util.SplittableRandom;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/**
 * One thing that trials vary, with the ways to draw it. It learns which ways the function accepts: one that keeps
 * turning up in undefined or endless trials is drawn less and less.
 */
final class Knob {
    static final class Option {
        final Draw draw;
        private final double prior;
        private double accepted;
        private double blamed;

        Option(Draw draw, double prior) {
            this.draw = draw;
            this.prior = prior;
        }

        void accept() {
            accepted++;
        }

        void blame(double share) {
            blamed += share;
        }

        /** How likely it is that this option spoils a trial. */
        double suspicion() {
            return (blamed + 0.3) / (accepted + blamed + 1);
        }

        private double weight() {
            double trust = (accepted + 1) / (accepted + blamed + 1);
            return prior * trust * trust * trust;
        }
    }

    private final MutableList<Option> options;
    private final boolean isCount;

    /**
     * Takes the safest option first.
     *
     * @param isCount whether the opening trials may give it a number of their own choice
     */
    Knob(List<Option> options, boolean isCount) {
        this.options = Lists.mutable.withAll(options);
        this.isCount = isCount;
    }

    static Knob of(Draw only) {
        return new Knob(List.of(new Option(only, 1)), false);
    }

    /** The option for a trial that only looks for a first call that works. */
    Option opening(long count) {
        return isCount ? new Option(new Draw.Whole(Span.of(count)), 1) : options.getFirst();
    }

    boolean hasChoice() {
        return options.size() > 1;
    }

    Option choose(SplittableRandom random) {
        double left = random.nextDouble() * options.sumOfDouble(Option::weight);
        for (Option option : options) {
            left -= option.weight();
            if (left < 0) {
                return option;
            }
        }
        return options.getLast();
    }
}
