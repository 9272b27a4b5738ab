package hvx.sim.verify.trial;

import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/**
 * One thing that trials vary, with the ways to draw it. It learns which ways the function accepts: one that keeps
 * turning up in undefined or endless trials is drawn less and less.
 */
public final class Factor {
    public static final class Option {
        final Distribution draw;
        private final double prior;
        private double accepted;
        private double blamed;

        Option(Distribution draw, double prior) {
            this.draw = draw;
            this.prior = prior;
        }

        public void accept() {
            accepted++;
        }

        public void blame(double share) {
            blamed += share;
        }

        /** How likely it is that this option spoils a trial. */
        public double suspicion() {
            return (blamed + 0.3) / (accepted + blamed + 1);
        }

        private double weight() {
            double trust = (accepted + 1) / (accepted + blamed + 1);
            return prior * trust * trust * trust;
        }
    }

    public enum Role {
        POINTER,
        /** A number that reaches a branch or an address, and that the opening trials may set as they like. */
        COUNT,
        /** Such a number that must keep to a range, or another choice that shapes the run. */
        CHOICE,
        DATA
    }

    public final Role role;

    private final MutableList<Option> options;
    private final Optional<StridedRange> bound;

    /** Takes the safest option first. */
    Factor(Role role, List<Option> options) {
        this(role, options, Optional.empty());
    }

    private Factor(Role role, List<Option> options, Optional<StridedRange> bound) {
        this.role = role;
        this.options = Lists.mutable.withAll(options);
        this.bound = bound;
    }

    /** One that the caller has bounded: a pointer by its offset, or else a number. */
    static Factor within(StridedRange bound, boolean isPointer) {
        Distribution only = isPointer ? new Distribution.Fresh(bound) : new Distribution.Whole(bound);
        return new Factor(isPointer ? Role.POINTER : Role.CHOICE, List.of(new Option(only, 1)), Optional.of(bound));
    }

    boolean admits(long value) {
        return bound.map(span -> span.contains(value)).orElse(true);
    }

    public boolean mayOverlap() {
        return options.anySatisfy(option -> option.draw instanceof Distribution.Near);
    }

    /** The option for a trial that only looks for a first call that works. */
    public Option opening(long count) {
        return role == Role.COUNT ? new Option(new Distribution.Whole(StridedRange.of(count)), 1) : options.getFirst();
    }

    /** The option for data that should hide no fault: the first, or one that keeps sums and products in range. */
    Option plain(boolean isModerate) {
        return isModerate ? optionFor(new Distribution.Mixing(TypedFill.MODERATE)) : options.getFirst();
    }

    /** The option that draws so, or else the first. */
    Option optionFor(Distribution draw) {
        return options.detectIfNone(option -> option.draw.equals(draw), options::getFirst);
    }

    public boolean hasChoice() {
        return options.size() > 1;
    }

    public Option choose(SplittableRandom random) {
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
