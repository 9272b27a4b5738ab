package hvx.sim.api;

import hvx.core.api.InputException;
import hvx.core.api.Source;
import hvx.core.api.TargetOverride;
import hvx.core.text.IrReader;
import hvx.sim.memory.Vtcm;
import hvx.sim.verify.Equivalence;
import hvx.sim.verify.candidate.Settings;
import hvx.sim.verify.trial.StridedRange;
import hvx.sim.verify.trial.VtcmPlaces;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Consumer;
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
    private OptionalDouble tolerance = OptionalDouble.empty();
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
        require(tolerance >= 0 && Double.isFinite(tolerance), "the tolerance must be zero or more, not " + tolerance);
        return changed(copy -> copy.tolerance = OptionalDouble.of(tolerance));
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
                vtcm);
        return candidate.submitTo(new Equivalence(IrReader.read(input), settings));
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
        change.accept(copy);
        return copy;
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalArgumentException(otherwise);
        }
    }
}
