package hvx.align.nest;

import hvx.core.ir.Instruction;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;

/** Why a loop stays scalar, and what would help. */
public enum Obstacle {
    NOT_ASKED("no pragma asks for it; build with -fvectorize"),
    FORBIDDEN("a pragma or an attribute forbids it"),
    NO_GAIN("vectors would not pay"),
    TOO_LARGE("the loop's body is too large"),
    EARLY_EXIT("it can end elsewhere than at the end of its body; move the test out, or keep a flag"),
    UNCOUNTED("the trip count is not known on entry; count with an int up to a local variable"),
    BARRIER("it holds a call, or a volatile or atomic access; inline the call"),
    OPERATION("HVX has no lanes for this operation or its type"),
    RAGGED_NEST("an inner loop does not run alike in all iterations"),
    RECURRENCE("an iteration needs a result of the one before"),
    FLOAT_ORDER("floats would be combined in another order; allow that with -fassociative-math"),
    SCATTERED("the address does not move by a small constant step; make the innermost index the last"),
    ONE_PLACE("all iterations store to one place; use a local variable, or restrict"),
    GUARDED_LOAD("a load from one place runs under a condition; load it ahead of the loop"),
    DEPENDENCE("an iteration reads or overwrites what a nearby one stores"),
    MAY_ALIAS("a store may overlap this access, which cannot be tested beforehand; add restrict"),
    TOO_MANY_TESTS("too many pairs of buffers may overlap; add restrict");

    /** Abandons the plan for a loop. Planning changes nothing, so there is nothing to undo. */
    public static final class Found extends RuntimeException {
        private static final long serialVersionUID = 1;

        private final Obstacle obstacle;
        private final transient Instruction place;

        private Found(Obstacle obstacle, Instruction place) {
            super(obstacle.text, null, false, false);
            this.obstacle = obstacle;
            this.place = place;
        }

        public Obstacle obstacle() {
            return obstacle;
        }

        public Instruction place() {
            return place;
        }
    }

    private final String text;

    Obstacle(String text) {
        this.text = text;
    }

    public Found at(Instruction place) {
        return new Found(this, place);
    }

    /** Throws {@link Found} unless the condition holds. */
    public void unless(boolean holds, Instruction place) {
        if (!holds) {
            throw at(place);
        }
    }

    /** The plan, unless it meets an obstacle. */
    public static <T> Optional<T> attempt(Supplier<T> planner) {
        try {
            return Optional.of(planner.get());
        } catch (Found found) {
            return Optional.empty();
        }
    }

    public String text() {
        return text;
    }

    /** A name for programs to match, such as {@code scalar-no-gain}. */
    public String code() {
        return "scalar-" + name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
