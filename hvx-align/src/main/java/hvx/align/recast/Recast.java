package hvx.align.recast;

import hvx.align.nest.Nest;
import hvx.align.nest.Obstacle;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** The ways to recast a loop, in the order in which they are tried. A later one may take the copy that an earlier one made. */
public enum Recast {
    SHORT_VECTORS("its short vectors are taken apart", ScalarCopy::plan),
    WORD_COUNTER("it counts in 32 bits, where its limit allows", WordCounter::plan),
    FIXED_PLACES("accesses to one place move out of it, where nothing else touches that", FixedPlaces::plan),
    INTERCHANGE("it changes places with the loop inside it, so that its sums stay in registers", Interchange::plan),
    JOINED_STORES("the stores of its branches become one", JoinedStores::plan),
    BORDERS("the iterations at its borders run on their own", Borders::plan),
    REPEATS("it is unrolled to the period of its indices", Repeats::plan);

    @SuppressWarnings("ImmutableEnumChecker")
    private final Function<Nest, Optional<Supplier<Tryout>>> planner;

    private final String text;

    Recast(String text, Function<Nest, Optional<Supplier<Tryout>>> planner) {
        this.text = text;
        this.planner = planner;
    }

    public String text() {
        return text;
    }

    /** Whether it may improve a loop that can be vectorized as it stands. */
    public boolean improves() {
        return this == JOINED_STORES || this == BORDERS || this == INTERCHANGE;
    }

    /** Planning changes nothing. */
    public Optional<Supplier<Tryout>> plan(Nest nest) {
        return Obstacle.attempt(() -> planner.apply(nest)).flatMap(plan -> plan);
    }
}
