package hvx.testkit.random;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/**
 * A generator's only source of choices. It draws from a seed or replays {@link Rolls}, and records what it gave. Where
 * the rolls run out it gives zeroes, so a generator puts its simplest choice first.
 */
public final class Dice {
    private final Optional<SplittableRandom> random;
    private Rolls replayed;
    private Rolls recorded = blank("");

    private Dice(Optional<SplittableRandom> random, Rolls replayed) {
        this.random = random;
        this.replayed = replayed;
    }

    public static Dice seeded(long seed) {
        return new Dice(Optional.of(new SplittableRandom(seed)), Rolls.empty(""));
    }

    public static Dice replaying(Rolls rolls) {
        return new Dice(Optional.empty(), rolls);
    }

    /** All that has been drawn. */
    public Rolls rolls() {
        return recorded;
    }

    public int below(int bound) {
        int number = Math.floorMod(next(), bound);
        recorded.numbers().add((long) number);
        return number;
    }

    public boolean oneIn(int cases) {
        return below(cases) == cases - 1;
    }

    public <T> T pick(List<T> choices) {
        return choices.get(below(choices.size()));
    }

    public String pick(String... choices) {
        return choices[below(choices.length)];
    }

    public int pick(int... choices) {
        return choices[below(choices.length)];
    }

    /** Favours the numbers at which instructions and rules change. */
    public long number() {
        return part("number", () -> switch (below(7)) {
            case 0 -> (long) below(3);
            case 1, 2 -> below(70) - 20L;
            case 3 -> powerOfTwo();
            case 4 -> powerOfTwo() - 1;
            case 5 -> -powerOfTwo() - below(2);
            default -> anyBits();
        });
    }

    /** Makes a part of the program, which the reducer may empty, or replace by an inner one with the same label. */
    public <T> T part(String label, Supplier<T> maker) {
        Rolls outerReplayed = replayed;
        Rolls outerRecorded = recorded;
        Rolls next = replayed.at(List.of(recorded.parts().size()));
        replayed = next.label().equals(label) ? next : Rolls.empty(label);
        recorded = blank(label);
        T made = maker.get();
        outerRecorded.parts().add(recorded);
        replayed = outerReplayed;
        recorded = outerRecorded;
        return made;
    }

    /** Makes so many parts, of which the reducer may drop any. */
    public <T> List<T> list(String label, int count, Supplier<T> maker) {
        return part(Rolls.LIST, () -> {
            List<T> made = new ArrayList<>();
            for (int left = random.isPresent() ? count : replayed.parts().size(); left > 0; left--) {
                made.add(part(label, maker));
            }
            return made;
        });
    }

    public void repeat(String label, int count, Runnable action) {
        list(label, count, () -> {
            action.run();
            return label;
        });
    }

    /** True, until the reducer finds that what it guards can go. */
    public boolean isKept() {
        return !list("kept", 1, () -> true).isEmpty();
    }

    private long powerOfTwo() {
        return 1L << below(oneIn(4) ? Long.SIZE : Integer.SIZE);
    }

    private long anyBits() {
        long bits = next();
        recorded.numbers().add(bits);
        return bits;
    }

    private long next() {
        int index = recorded.numbers().size();
        return random.map(SplittableRandom::nextLong)
                .orElse(index < replayed.numbers().size() ? replayed.numbers().get(index) : 0);
    }

    private static Rolls blank(String label) {
        return new Rolls(label, new ArrayList<>(), new ArrayList<>());
    }
}
