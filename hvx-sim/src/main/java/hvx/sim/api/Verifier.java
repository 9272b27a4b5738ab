package hvx.sim.api;

import hvx.core.api.Source;
import hvx.core.api.TargetOverride;
import hvx.core.text.IrReader;
import hvx.sim.memory.Vtcm;
import hvx.sim.verify.Equivalence;
import hvx.sim.verify.Subject;
import hvx.sim.verify.candidate.Settings;
import hvx.sim.verify.contract.StatedTolerance;
import hvx.sim.verify.search.Conclusion;
import hvx.sim.verify.trial.SpareMemory;
import hvx.sim.verify.trial.StridedRange;
import hvx.sim.verify.trial.VtcmPlaces;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.map.ImmutableMap;

/**
 * Checks by seeded trials, with no harness, that a candidate gives the results of its input IR and keeps the memory
 * contract. A verifier is immutable, and may be shared between threads.
 *
 * <pre>{@code
 * Verification found = Verifier.standard().withArgument("n", 0, 4096).verify(input, Candidate.ir(output));
 * assertEquals(Outcome.SAME, found.outcome(), found::report);
 * }</pre>
 */
public final class Verifier {
    public static final int DEFAULT_TRIALS = 200;
    public static final long DEFAULT_SEED = 1;
    public static final long DEFAULT_STEP_LIMIT = 2_000_000;

    private TargetOverride target = TargetOverride.NONE;
    private boolean rowMajor;
    private int trials = DEFAULT_TRIALS;
    private long seed = DEFAULT_SEED;
    private long stepLimit = DEFAULT_STEP_LIMIT;
    private Optional<StatedTolerance> tolerance = Optional.empty();
    private SpareMemory spare = SpareMemory.NONE;
    private boolean qfloatOnlyWhereAllowed;
    private ImmutableList<String> functions = Lists.immutable.empty();
    private ImmutableMap<String, StridedRange> bounds = Maps.immutable.empty();

    private VtcmPlaces vtcm = VtcmPlaces.NONE;

    private Verifier() {}

    public static Verifier standard() {
        return new Verifier();
    }

    public Verifier withTarget(TargetOverride target) {
        return changed(copy -> copy.target = target);
    }

    /** Whether the matrix intrinsics of both sides order elements row by row, and not column by column. */
    public Verifier withRowMajor(boolean rowMajor) {
        return changed(copy -> copy.rowMajor = rowMajor);
    }

    /** How many random trials of each function must agree. It also scales the aimed trials that come on top. */
    public Verifier withTrials(int trials) {
        require(trials > 0, "the number of trials must be positive, not " + trials);
        return changed(copy -> copy.trials = trials);
    }

    public Verifier withSeed(long seed) {
        return changed(copy -> copy.seed = seed);
    }

    /** The most instructions that one run of the input may take. The candidate may take up to ten times as many. */
    public Verifier withStepLimit(long steps) {
        require(steps > 0, "the step limit must be positive, not " + steps);
        return changed(copy -> copy.stepLimit = steps);
    }

    /**
     * How far a float that the input computes may lie from the input's, as a share of the input's magnitude, or of one
     * if that is more. It takes the place of the error bound that follows the computation. Zero makes all exact.
     */
    public Verifier withTolerance(double tolerance) {
        return tolerating(tolerance, old -> new StatedTolerance(tolerance, old.relative(), old.absolute(), old.ulps()));
    }

    /** The same as a share of the input's magnitude alone. The kinds of tolerance add up. */
    public Verifier withRelativeTolerance(double share) {
        return tolerating(share, old -> new StatedTolerance(old.share(), share, old.absolute(), old.ulps()));
    }

    /** The same as a distance. */
    public Verifier withAbsoluteTolerance(double distance) {
        return tolerating(distance, old -> new StatedTolerance(old.share(), old.relative(), distance, old.ulps()));
    }

    /** The same in units of the last place of the input's value. */
    public Verifier withUlpTolerance(double ulps) {
        return tolerating(ulps, old -> new StatedTolerance(old.share(), old.relative(), old.absolute(), ulps));
    }

    /** Lets the candidate read so many bytes before and after those that the input touches, in every buffer. */
    public Verifier withPadding(int before, int after) {
        return padded(new SpareMemory.Padding(Optional.empty(), before, after));
    }

    /** The same for one pointer argument or global variable, named as for {@link #withVtcm(String)}. */
    public Verifier withPadding(String name, int before, int after) {
        return padded(new SpareMemory.Padding(Optional.of(name), before, after));
    }

    /**
     * Lets the candidate read and write so many bytes of a pointer argument or a global variable, and compares none of
     * them. The pointer overlaps no other, and is aligned to 128 bytes unless it is bounded.
     */
    public Verifier withScratch(String name, int bytes) {
        requireSpare(bytes);
        SpareMemory.Scratch scratch = new SpareMemory.Scratch(name, bytes);
        return changed(copy ->
                copy.spare = new SpareMemory(spare.paddings(), spare.scratches().newWith(scratch)));
    }

    /** The same for all of its bytes, up to 4 MiB. */
    public Verifier withScratch(String name) {
        return withScratch(name, SpareMemory.MOST_BYTES);
    }

    /**
     * Whether the candidate may use qfloat only where the input allows it, by {@code +hvx-qfloat} or fast-math flags, as
     * goes for the toolkit's own output. By default it may anywhere.
     */
    public Verifier withQfloatOnlyWhereAllowed(boolean only) {
        return changed(copy -> copy.qfloatOnlyWhereAllowed = only);
    }

    /** Adds a function to check, named without {@code @}. With none, all are checked. */
    public Verifier withFunction(String name) {
        return changed(copy -> copy.functions = functions.newWith(name));
    }

    /** Pins an argument, as {@link #withArgument(String, long, long, long)} bounds it. */
    public Verifier withArgument(String name, long value) {
        return withArgument(name, value, value);
    }

    /** Bounds an argument, in steps of one. */
    public Verifier withArgument(String name, long low, long high) {
        return withArgument(name, low, high, 1);
    }

    /**
     * Bounds an argument, both ends included. A pointer then has a buffer of its own, and the numbers are its distance
     * from a page boundary.
     *
     * @param name the argument's name without {@code %}, or its position from zero
     */
    public Verifier withArgument(String name, long low, long high, long step) {
        StridedRange span = new StridedRange(low, high, step);
        return changed(copy -> copy.bounds = bounds.newWithKeyValue(name, span));
    }

    /**
     * Says that a pointer argument leads into VTCM, or that a global variable lies there. In a function for which any
     * VTCM is declared, a gather or a scatter faults outside it.
     *
     * @param name without {@code %} or {@code @}; or an argument's position from zero
     */
    public Verifier withVtcm(String name) {
        return changed(copy -> copy.vtcm = new VtcmPlaces(vtcm.names().newWith(name), vtcm.ranges()));
    }

    /** Says the same of a range of addresses. */
    public Verifier withVtcm(int address, int bytes) {
        VtcmPlaces more = new VtcmPlaces(vtcm.names(), vtcm.ranges().newWith(Vtcm.range(address, bytes)));
        return changed(copy -> copy.vtcm = more);
    }

    /**
     * Runs the trials.
     *
     * @throws InputException if either side is malformed, or lacks a function or an argument that was named
     */
    public Verification verify(Source input, Candidate candidate) {
        return new Verification(
                checks(input, candidate).parallelStream().map(Supplier::get).toList());
    }

    /** The same as {@link #verify}, but each function's trials run only when its verdict is asked for. */
    public List<Supplier<Verdict>> checks(Source input, Candidate candidate) {
        Settings settings = new Settings(
                target,
                rowMajor,
                trials,
                seed,
                stepLimit,
                tolerance,
                qfloatOnlyWhereAllowed,
                List.copyOf(functions.castToList()),
                bounds.castToMap(),
                vtcm,
                spare);
        return candidate.submitTo(new Equivalence(IrReader.read(input), settings)).stream()
                .<Supplier<Verdict>>map(PendingVerdict::new)
                .toList();
    }

    private record PendingVerdict(Subject subject) implements Supplier<Verdict>, Subject.Holder {
        @Override
        public Verdict get() {
            Conclusion found = subject.runTrials();
            return new Verdict(
                    found.function(),
                    Verification.Outcome.valueOf(found.kind().name()),
                    found.agreed(),
                    found.undefined(),
                    found.tooLong(),
                    found.notes());
        }
    }

    private Verifier tolerating(double amount, UnaryOperator<StatedTolerance> change) {
        require(amount >= 0 && Double.isFinite(amount), "the tolerance must be zero or more, not " + amount);
        return changed(copy -> copy.tolerance = Optional.of(change.apply(tolerance.orElse(StatedTolerance.EXACT))));
    }

    private Verifier padded(SpareMemory.Padding padding) {
        requireSpare(padding.before());
        requireSpare(padding.after());
        return changed(copy -> copy.spare = new SpareMemory(spare.paddings().newWith(padding), spare.scratches()));
    }

    private static void requireSpare(int bytes) {
        require(
                bytes >= 0 && bytes <= SpareMemory.MOST_BYTES,
                "padding and scratch have 0 to " + SpareMemory.MOST_BYTES + " bytes, not " + bytes);
    }

    private Verifier changed(Consumer<Verifier> change) {
        Verifier copy = new Verifier();
        copy.target = target;
        copy.rowMajor = rowMajor;
        copy.trials = trials;
        copy.seed = seed;
        copy.stepLimit = stepLimit;
        copy.tolerance = tolerance;
        copy.qfloatOnlyWhereAllowed = qfloatOnlyWhereAllowed;
        copy.functions = functions;
        copy.bounds = bounds;
        copy.vtcm = vtcm;
        copy.spare = spare;
        change.accept(copy);
        return copy;
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalArgumentException(otherwise);
        }
    }
}
