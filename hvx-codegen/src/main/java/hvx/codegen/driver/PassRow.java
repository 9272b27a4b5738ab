package hvx.codegen.driver;

import hvx.core.pass.Pass;
import hvx.core.pass.PassContext;
import java.util.List;
import java.util.function.Predicate;
import org.eclipse.collections.api.factory.Lists;

/**
 * A row of the pass list, or several, which are a pass in their turn.
 *
 * @param names those of its passes, each of which can be printed and checked
 */
record PassRow<J extends Job>(List<String> names, Pass<J> action) implements Pass<J> {
    @Override
    public void run(J job, PassContext context) {
        action.run(job, context);
    }

    static <J extends Job> PassRow<J> of(String name, Pass<J> pass) {
        return new PassRow<>(List.of(), pass).named(name);
    }

    /** The whole gets a name, beside those of its parts. */
    PassRow<J> named(String name) {
        return new PassRow<>(Lists.mutable.of(name).withAll(names), (job, context) -> {
            run(job, context);
            job.finished(name);
        });
    }

    static <J extends Job> PassRow<J> sequence(List<PassRow<J>> rows) {
        return new PassRow<>(namesOf(rows), (job, context) -> rows.forEach(row -> row.run(job, context)));
    }

    @SafeVarargs
    static <J extends Job> PassRow<J> sequence(PassRow<J>... rows) {
        return sequence(List.of(rows));
    }

    @SafeVarargs
    static <J extends Job> PassRow<J> when(Predicate<J> condition, PassRow<J>... rows) {
        PassRow<J> body = sequence(rows);
        return new PassRow<>(body.names, (job, context) -> {
            if (condition.test(job)) {
                body.run(job, context);
            }
        });
    }

    /** Runs the first, and then the second or the third, as the first {@linkplain Job#report reports}. */
    static <J extends Job> PassRow<J> ifApplies(PassRow<J> first, PassRow<J> then, PassRow<J> otherwise) {
        return new PassRow<>(
                namesOf(List.of(first, then, otherwise)),
                (job, context) -> (job.appliesIn(() -> first.run(job, context)) ? then : otherwise).run(job, context));
    }

    static <J extends Job> PassRow<J> ifApplies(PassRow<J> first, PassRow<J> then) {
        return ifApplies(first, then, sequence());
    }

    /** Runs the rows again as long as one of them reports that it applied. */
    @SafeVarargs
    static <J extends Job> PassRow<J> repeat(int mostRounds, PassRow<J>... rows) {
        PassRow<J> body = sequence(rows);
        return mostRounds == 1 ? body : ifApplies(body, repeat(mostRounds - 1, body));
    }

    private static <J extends Job> List<String> namesOf(List<PassRow<J>> rows) {
        return Lists.mutable.withAll(rows).flatCollect(PassRow::names).distinct();
    }
}
