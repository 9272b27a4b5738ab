package hvx.sim.verify;

import hvx.core.ir.Argument;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Local;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.sim.verify.Knob.Option;
import hvx.sim.verify.Knob.Role;
import hvx.sim.verify.feedback.Lane;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/** What the trials of one function vary, and from which values each thing is drawn. */
final class Knobs {
    private static final int BLOCK = 128;

    final Landmarks landmarks;
    final Lanes lanes;
    /** What fills memory. */
    final Knob fill;
    /** Whether global variables are varied. */
    final Knob variation = new Knob(
            Role.CHOICE, List.of(new Option(new Draw.Varying(false), 1), new Option(new Draw.Varying(true), 4)));

    private final Function function;
    private final Map<Argument, Span> bounds;
    private final Map<Function, Steering> steering = new ConcurrentHashMap<>();
    private final Map<Local, Knob> knobs = new ConcurrentHashMap<>();
    private final Map<Lane, Corners> corners = new ConcurrentHashMap<>();

    Knobs(Function function, Map<Argument, Span> bounds, Landmarks landmarks) {
        this.function = function;
        this.bounds = bounds;
        this.landmarks = landmarks;
        this.lanes = new Lanes(function);
        this.fill = new Knob(Role.DATA, fills(lanes.hasFloats()));
    }

    /** For an argument, a load or a call. */
    Knob of(Local value) {
        return knobs.computeIfAbsent(value, this::make);
    }

    Corners corners(Lane lane) {
        return corners.computeIfAbsent(new Lane(lane.type(), false), key -> new Corners(key, landmarks));
    }

    boolean hasLoop() {
        return CallGraph.closure(function).anySatisfy(each -> steering(each).hasLoop());
    }

    private Knob make(Local value) {
        Type type = value.type();
        Span bound = value instanceof Argument argument ? bounds.get(argument) : null;
        if (bound != null) {
            return Knob.within(bound, type instanceof Type.Pointer);
        } else if (type instanceof Type.Pointer) {
            return new Knob(Role.POINTER, pointers(value));
        } else if (type instanceof Type.Int && (steering(value).steers(value) || hasRange(value))) {
            MutableList<Option> options = counts();
            if (steering(value).becomesPointer(value) && type.equals(Type.I32)) {
                options.addAll(pointers(value));
            }
            if (isLoad(value)) {
                options.add(new Option(new Draw.Data(), steering(value).isInLoop(value) ? 30 : 1));
            }
            return new Knob(hasRange(value) ? Role.CHOICE : Role.COUNT, options);
        } else if (!Lane.isNumber(type) || (isLoad(value) && steering(value).isInLoop(value))) {
            return new Knob(Role.DATA, List.of(new Option(new Draw.Data(), 1)));
        }
        MutableList<Option> options = type instanceof Type.Floating ? reals() : integers();
        // Only what is left as it is in memory changes in an unknown call.
        return new Knob(Role.DATA, options.with(new Option(new Draw.Data(), isLoad(value) ? 6 : 1)));
    }

    private static boolean isLoad(Local value) {
        return value instanceof Instruction instruction && instruction.is(Opcode.LOAD);
    }

    private Steering steering(Local value) {
        return steering(
                value instanceof Instruction instruction ? instruction.block().function() : function);
    }

    private Steering steering(Function owner) {
        return steering.computeIfAbsent(owner, key -> new Steering(owner, !owner.equals(function)));
    }

    private static boolean hasRange(Local value) {
        return value instanceof Argument argument
                ? argument.attributes().has("range")
                : ((Instruction) value).attachment("range").isPresent();
    }

    private static List<Option> pointers(Local value) {
        int least = value instanceof Argument argument ? argument.attributes().alignment() : 1;
        MutableList<Option> options = Lists.mutable.of(new Option(new Draw.Fresh(Span.of(0)), 2));
        options.add(new Option(new Draw.Fresh(new Span(0, 31L * BLOCK, Math.max(least, BLOCK))), 1));
        for (int granule = least; granule < BLOCK; granule *= 2) {
            double prior = granule == least ? 7 : granule == 4 ? 3 : 0.6;
            options.add(new Option(new Draw.Fresh(new Span(granule, BLOCK - granule, granule)), prior));
        }
        options.add(new Option(new Draw.Whole(Span.of(0)), 0.1));
        if (value instanceof Argument argument && Buffers.isExclusive(argument)) {
            return options;
        }
        double liking = value instanceof Argument ? 1 : 0.2;
        options.add(near(Span.of(0), 2 * liking));
        // A load that has been moved past a store shows only where the two lie within a few vectors.
        for (Span distances : List.of(new Span(-300, 300, 1), new Span(-300, 300, 4))) {
            options.add(near(distances, 2.5 * liking));
        }
        for (Span distances : List.of(
                new Span(-8, 8, 1),
                new Span(-1200, 1200, 1),
                new Span(-3000, 3000, 4),
                new Span(-8L * BLOCK, 8L * BLOCK, BLOCK))) {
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
                filling(Fill.RANDOM, 0.2),
                mixing(Mixture.CORNERS, 0.5),
                mixing(Mixture.ANY_SIZE, 0.3));
        for (long step : landmarks.steps()) {
            options.add(whole(step, 5 * step, step, 2.0 / landmarks.steps().size()));
            options.add(whole(6 * step, 24 * step, step, 0.5 / landmarks.steps().size()));
        }
        for (long threshold : landmarks.thresholds()) {
            double share = 1.5 / landmarks.thresholds().size();
            options.add(whole(threshold - 1, threshold + 1, 1, share));
            options.add(whole((threshold + 3) & -4, threshold + 1024, 4, share));
        }
        return options;
    }

    private static MutableList<Option> integers() {
        return Lists.mutable.of(
                filling(Fill.RANDOM, 3),
                whole(0, 32, 1, 1),
                whole(0, 300, 1, 1),
                mixing(Mixture.MODERATE, 1),
                mixing(Mixture.EXTREMES, 1.5),
                mixing(Mixture.CORNERS, 2),
                mixing(Mixture.ANY_SIZE, 1.5));
    }

    private static MutableList<Option> reals() {
        return Lists.mutable.of(
                mixing(Mixture.MODERATE, 6),
                mixing(Mixture.EXTREMES, 0.7),
                mixing(Mixture.CORNERS, 1.5),
                mixing(Mixture.ANY_SIZE, 1));
    }

    /** Sums of wild floats are soon NaN and show nothing, so float code gets moderate ones first and most. */
    private static List<Option> fills(boolean hasFloats) {
        return List.of(
                hasFloats ? mixing(Mixture.MODERATE, 10) : filling(Fill.RANDOM, 8),
                hasFloats ? filling(Fill.RANDOM, 3) : mixing(Mixture.MODERATE, 2),
                filling(Fill.MODERATE, hasFloats ? 5 : 0.5),
                filling(Fill.PATCHY, 3),
                filling(Fill.SMALL, 1),
                filling(Fill.ZEROES, 0.5),
                filling(Fill.ONES, 0.5),
                mixing(Mixture.EXTREMES, 2),
                mixing(Mixture.CORNERS, 4),
                mixing(Mixture.FEW, 2.5),
                mixing(Mixture.ANY_SIZE, 2),
                mixing(Mixture.SPRINKLED, 1.5));
    }

    private static Option filling(Fill fill, double prior) {
        return new Option(new Draw.Filling(fill), prior);
    }

    private static Option mixing(Mixture mixture, double prior) {
        return new Option(new Draw.Mixing(mixture), prior);
    }

    private static Option near(Span distances, double prior) {
        return new Option(new Draw.Near(distances, Optional.empty()), prior);
    }

    private static Option whole(long low, long high, long step, double prior) {
        return new Option(new Draw.Whole(new Span(low, high, step)), prior);
    }
}
