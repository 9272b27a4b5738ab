package hvx.testkit.random;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Shrinks a generated program while it still fails. It edits the {@link Rolls} and generates again, and never edits the
 * text, so each candidate is as free of undefined behaviour as any other program of its generator.
 *
 * @param <P> a program, whose {@code toString} is its text
 */
public final class Reducer<P> {
    private final Function<Dice, P> generator;
    private final Predicate<P> fails;
    private final Set<String> tried = new HashSet<>();
    private final int mostTries;
    private Rolls rolls;
    private P best;

    private Reducer(Function<Dice, P> generator, Dice dice, Predicate<P> fails, int mostTries) {
        this.generator = generator;
        this.fails = fails;
        this.mostTries = mostTries;
        this.best = generator.apply(dice);
        this.rolls = dice.rolls();
    }

    /** The shortest failing program that it finds from the one of this seed, asking at most so many times. */
    public static <P> P reduce(Function<Dice, P> generator, long seed, Predicate<P> fails, int mostTries) {
        Reducer<P> reducer = new Reducer<>(generator, Dice.seeded(seed), fails, mostTries);
        for (P before = null; !reducer.best.equals(before); ) {
            before = reducer.best;
            reducer.visit(List.of(), Reducer::withFewerParts);
            reducer.visit(List.of(), Reducer::withSimplerParts);
            reducer.visit(List.of(), Reducer::withSmallerNumbers);
        }
        return reducer.best;
    }

    /** Later parts go first, since they use the earlier ones. */
    private void visit(List<Integer> path, Function<Rolls, Stream<Rolls>> variants) {
        boolean isShrinking = true;
        while (isShrinking && tried.size() < mostTries) {
            isShrinking = variants.apply(rolls.at(path)).anyMatch(variant -> adopts(rolls.with(path, variant)));
        }
        for (int index = rolls.at(path).parts().size() - 1; index >= 0 && tried.size() < mostTries; index--) {
            List<Integer> inner = new ArrayList<>(path);
            inner.add(index);
            visit(inner, variants);
        }
    }

    private boolean adopts(Rolls candidate) {
        Dice dice = Dice.replaying(candidate);
        P program = generator.apply(dice);
        String text = program.toString();
        String bestText = best.toString();
        boolean isBetter = text.equals(bestText)
                ? dice.rolls().weight() < rolls.weight()
                : text.length() < bestText.length()
                        && tried.size() < mostTries
                        && tried.add(text)
                        && fails.test(program);
        if (isBetter) {
            best = program;
            rolls = dice.rolls();
        }
        return isBetter;
    }

    /** Drops all of a list, then halves, and so on down to single parts. */
    private static Stream<Rolls> withFewerParts(Rolls part) {
        int size = part.isList() ? part.parts().size() : 0;
        return Stream.iterate(size, run -> run > 0, run -> run / 2)
                .flatMap(run -> Stream.iterate(size, end -> end > 0, end -> end - run)
                        .map(end -> part.withParts(Math.max(0, end - run), end, List.of())));
    }

    /** Puts an operand in place of its operation, and a body in place of its loop or branch. */
    private static Stream<Rolls> withSimplerParts(Rolls part) {
        if (!part.isList()) {
            return Stream.concat(Stream.of(Rolls.empty(part.label())), part.inner(part.label()));
        }
        return IntStream.range(0, part.parts().size()).mapToObj(index -> {
            Rolls item = part.parts().get(index);
            return part.withParts(index, index + 1, item.inner(item.label()).toList());
        });
    }

    private static Stream<Rolls> withSmallerNumbers(Rolls part) {
        return IntStream.range(0, part.numbers().size())
                .filter(index -> part.numbers().get(index) != 0)
                .mapToObj(index -> part.withNumber(index, 0));
    }
}
