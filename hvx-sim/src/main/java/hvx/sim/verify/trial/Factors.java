package hvx.sim.verify.trial;

import hvx.core.ir.Argument;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Local;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.sim.verify.feedback.NumberType;
import hvx.sim.verify.trial.Factor.Option;
import hvx.sim.verify.trial.Factor.Role;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/** What the trials of one function vary, and from which values each thing is drawn. */
public final class Factors {
    private static final int BLOCK = 128;

    public final CodeConstants constants;
    public final DataTypes lanes;
    /** What fills memory. */
    public final Factor fill;
    /** Whether global variables are varied. */
    final Factor variation = new Factor(
            Role.CHOICE,
            List.of(new Option(new Distribution.Varying(false), 1), new Option(new Distribution.Varying(true), 4)));

    /** The pointers that lead to a buffer of their own. */
    final Set<Argument> scratch;

    private final Function function;
    private final Map<Argument, StridedRange> bounds;
    private final Map<Function, ControlValues> steering = new ConcurrentHashMap<>();
    private final Map<Local, Factor> factors = new ConcurrentHashMap<>();
    private final Map<NumberType, CornerValues> corners = new ConcurrentHashMap<>();

    public Factors(
            Function function, Map<Argument, StridedRange> bounds, Set<Argument> scratch, CodeConstants constants) {
        this.scratch = scratch;
        this.function = function;
        this.bounds = bounds;
        this.constants = constants;
        this.lanes = new DataTypes(function);
        this.fill = new Factor(Role.DATA, fills(lanes.hasFloats()));
    }

    /** For an argument, a load or a call. */
    Factor of(Local value) {
        return factors.computeIfAbsent(value, this::make);
    }

    public CornerValues corners(NumberType lane) {
        return corners.computeIfAbsent(new NumberType(lane.type(), false), key -> new CornerValues(key, constants));
    }

    /** The plainest plan, in which global variables may hold other values if the example says what. */
    public TrialPlan planOf(Example example) {
        Distribution varying =
                new Distribution.Varying(example.memory().keySet().stream().anyMatch(MemoryMap::isProgram));
        return new TrialPlan(
                Map.of(),
                (factor, random) -> factor.equals(variation) ? factor.optionFor(varying) : factor.opening(0),
                0,
                0);
    }

    public boolean hasLoop() {
        return CallGraph.closure(function).anySatisfy(each -> steering(each).hasLoop());
    }

    private Factor make(Local value) {
        Type type = value.type();
        StridedRange bound = value instanceof Argument argument ? bounds.get(argument) : null;
        if (bound != null) {
            return Factor.within(bound, type instanceof Type.Pointer);
        } else if (value instanceof Argument argument && scratch.contains(argument)) {
            return Factor.within(new StridedRange(0, 31L * BLOCK, BLOCK), true);
        } else if (type instanceof Type.Pointer) {
            return new Factor(Role.POINTER, pointers(value));
        } else if (type instanceof Type.Int && (steering(value).steers(value) || hasRange(value))) {
            MutableList<Option> options = counts();
            if (steering(value).becomesPointer(value) && type.equals(Type.I32)) {
                options.addAll(pointers(value));
            }
            if (isLoad(value)) {
                options.add(new Option(new Distribution.Data(), steering(value).isInLoop(value) ? 30 : 1));
            }
            return new Factor(hasRange(value) ? Role.CHOICE : Role.COUNT, options);
        } else if (!NumberType.isNumber(type)
                || (isLoad(value) && steering(value).isInLoop(value))) {
            return new Factor(Role.DATA, List.of(new Option(new Distribution.Data(), 1)));
        }
        MutableList<Option> options = type instanceof Type.Floating ? reals() : integers();
        // Only what is left as it is in memory changes in an unknown call.
        return new Factor(Role.DATA, options.with(new Option(new Distribution.Data(), isLoad(value) ? 6 : 1)));
    }

    private static boolean isLoad(Local value) {
        return value instanceof Instruction instruction && instruction.is(Opcode.LOAD);
    }

    private ControlValues steering(Local value) {
        return steering(
                value instanceof Instruction instruction ? instruction.block().function() : function);
    }

    private ControlValues steering(Function owner) {
        return steering.computeIfAbsent(owner, key -> new ControlValues(owner, !owner.equals(function)));
    }

    private static boolean hasRange(Local value) {
        return value instanceof Argument argument
                ? argument.attributes().has("range")
                : ((Instruction) value).attachment("range").isPresent();
    }

    private static List<Option> pointers(Local value) {
        int least = value instanceof Argument argument ? argument.attributes().alignment() : 1;
        MutableList<Option> options = Lists.mutable.of(new Option(new Distribution.Fresh(StridedRange.of(0)), 2));
        options.add(new Option(new Distribution.Fresh(new StridedRange(0, 31L * BLOCK, Math.max(least, BLOCK))), 1));
        for (int granule = least; granule < BLOCK; granule *= 2) {
            double prior = granule == least ? 7 : granule == 4 ? 3 : 0.6;
            options.add(new Option(new Distribution.Fresh(new StridedRange(granule, BLOCK - granule, granule)), prior));
        }
        options.add(new Option(new Distribution.Whole(StridedRange.of(0)), 0.1));
        if (value instanceof Argument argument && Buffers.isExclusive(argument)) {
            return options;
        }
        double liking = value instanceof Argument ? 1 : 0.2;
        options.add(near(StridedRange.of(0), 2 * liking));
        // A load that has been moved past a store shows only where the two lie within a few vectors.
        for (StridedRange distances : List.of(new StridedRange(-300, 300, 1), new StridedRange(-300, 300, 4))) {
            options.add(near(distances, 2.5 * liking));
        }
        for (StridedRange distances : List.of(
                new StridedRange(-8, 8, 1),
                new StridedRange(-1200, 1200, 1),
                new StridedRange(-3000, 3000, 4),
                new StridedRange(-8L * BLOCK, 8L * BLOCK, BLOCK))) {
            options.add(near(distances, liking));
        }
        return options;
    }

    /** Dimensions, element and byte counts on both sides of whole vectors, and strides of both signs. */
    private MutableList<Option> counts() {
        MutableList<Option> options = Lists.mutable.of(
                whole(0, 1, 1, 1),
                whole(1, 8, 1, 2),
                whole(9, 130, 1, 1.5),
                whole(130, 1200, 1, 3),
                whole(1200, 6000, 1, 3),
                whole(6000, 20_000, 1, 0.4),
                whole(20_000, 80_000, 4, 0.2),
                whole(63, 2111, 64, 0.7),
                whole(65, 2113, 64, 0.7),
                whole(2, 600, 2, 0.5),
                whole(4, 64, 4, 1),
                whole(64, 1200, 4, 1.5),
                whole(1200, 6000, 4, 1.5),
                whole(32, 512, 32, 0.7),
                whole(128, 1024, 128, 1.5),
                whole(1024, 8192, 128, 1.5),
                whole(-700, -1, 1, 0.3),
                whole(-700, -4, 4, 0.2),
                whole(-1024, -128, 128, 0.1),
                filling(ByteFill.RANDOM, 0.2),
                mixing(TypedFill.CORNERS, 0.5),
                mixing(TypedFill.ANY_SIZE, 0.3));
        for (long step : constants.steps()) {
            options.add(whole(step, 5 * step, step, 2.0 / constants.steps().size()));
            options.add(whole(6 * step, 24 * step, step, 0.5 / constants.steps().size()));
        }
        for (long threshold : constants.thresholds()) {
            double share = 1.5 / constants.thresholds().size();
            options.add(whole(threshold - 1, threshold + 1, 1, share));
            options.add(whole((threshold + 3) & -4, threshold + 1024, 4, share));
        }
        return options;
    }

    private static MutableList<Option> integers() {
        return Lists.mutable.of(
                filling(ByteFill.RANDOM, 3),
                whole(0, 32, 1, 1),
                whole(0, 300, 1, 1),
                mixing(TypedFill.MODERATE, 1),
                mixing(TypedFill.EXTREMES, 1.5),
                mixing(TypedFill.CORNERS, 2),
                mixing(TypedFill.ANY_SIZE, 1.5));
    }

    private static MutableList<Option> reals() {
        return Lists.mutable.of(
                mixing(TypedFill.MODERATE, 6),
                mixing(TypedFill.EXTREMES, 0.7),
                mixing(TypedFill.CORNERS, 1.5),
                mixing(TypedFill.ANY_SIZE, 1));
    }

    /** Sums of wild floats are soon NaN and show nothing, so float code gets moderate ones first and most. */
    private static List<Option> fills(boolean hasFloats) {
        return List.of(
                hasFloats ? mixing(TypedFill.MODERATE, 10) : filling(ByteFill.RANDOM, 8),
                hasFloats ? filling(ByteFill.RANDOM, 3) : mixing(TypedFill.MODERATE, 2),
                filling(ByteFill.MODERATE, hasFloats ? 5 : 0.5),
                filling(ByteFill.PATCHY, 3),
                filling(ByteFill.SMALL, 1),
                filling(ByteFill.ZEROES, 0.5),
                filling(ByteFill.ONES, 0.5),
                mixing(TypedFill.EXTREMES, 2),
                mixing(TypedFill.CORNERS, 4),
                mixing(TypedFill.FEW, 2.5),
                mixing(TypedFill.ANY_SIZE, 2),
                mixing(TypedFill.SPRINKLED, 1.5));
    }

    private static Option filling(ByteFill fill, double prior) {
        return new Option(new Distribution.Filling(fill), prior);
    }

    private static Option mixing(TypedFill mixture, double prior) {
        return new Option(new Distribution.Mixing(mixture), prior);
    }

    private static Option near(StridedRange distances, double prior) {
        return new Option(new Distribution.Near(distances, Optional.empty()), prior);
    }

    private static Option whole(long low, long high, long step, double prior) {
        return new Option(new Distribution.Whole(new StridedRange(low, high, step)), prior);
    }
}
