package hvx.sim.verify;

import hvx.core.ir.Argument;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Local;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.sim.verify.Knob.Option;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/** What the trials of one function vary, and from which values each thing is drawn. */
final class Knobs {
    private static final int BLOCK = 128;

    private final Function function;
    private final Map<Argument, Span> bounds;
    private final Landmarks landmarks;
    private final Knob fill;
    private final Map<Function, Steering> steering = new ConcurrentHashMap<>();
    private final Map<Local, Optional<Knob>> knobs = new ConcurrentHashMap<>();

    Knobs(Function function, Map<Argument, Span> bounds, Landmarks landmarks, boolean onlyModerateFloats) {
        this.function = function;
        this.bounds = bounds;
        this.landmarks = landmarks;
        this.fill = onlyModerateFloats ? Knob.of(new Draw.Filling(Fill.MODERATE)) : fills();
    }

    Knob fill() {
        return fill;
    }

    /** For an argument, a load or a call. A load of plain data has none, and reads what memory holds. */
    Optional<Knob> of(Local value) {
        return knobs.computeIfAbsent(value, this::make);
    }

    private Optional<Knob> make(Local value) {
        Type type = value.type();
        Span bound = value instanceof Argument argument ? bounds.get(argument) : null;
        if (bound != null) {
            return Optional.of(Knob.of(type instanceof Type.Pointer ? new Draw.Fresh(bound) : new Draw.Whole(bound)));
        } else if (type instanceof Type.Pointer) {
            return Optional.of(new Knob(pointers(value), false));
        } else if (type instanceof Type.Floating floating && floating.bits() <= Long.SIZE) {
            return Optional.of(Knob.of(new Draw.Real()));
        } else if (type instanceof Type.Int && (steering(value).steers(value) || hasRange(value))) {
            MutableList<Option> options = counts();
            if (steering(value).becomesPointer(value) && type.equals(Type.I32)) {
                options.addAll(pointers(value));
            }
            return Optional.of(new Knob(options, !hasRange(value)));
        } else if (value instanceof Instruction load && load.is(Opcode.LOAD)) {
            return Optional.empty();
        }
        return Optional.of(type instanceof Type.Int ? plainIntegers() : Knob.of(new Draw.Data()));
    }

    private Steering steering(Local value) {
        Function owner =
                value instanceof Instruction instruction ? instruction.block().function() : function;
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
        options.add(new Option(new Draw.Near(Span.of(0)), 2 * liking));
        // A load that has been moved past a store shows only where the two lie within a few vectors.
        for (Span distances : List.of(new Span(-300, 300, 1), new Span(-300, 300, 4))) {
            options.add(new Option(new Draw.Near(distances), 2.5 * liking));
        }
        for (Span distances : List.of(
                new Span(-8, 8, 1),
                new Span(-1200, 1200, 1),
                new Span(-3000, 3000, 4),
                new Span(-8L * BLOCK, 8L * BLOCK, BLOCK))) {
            options.add(new Option(new Draw.Near(distances), liking));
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
                new Option(new Draw.Noise(), 0.1));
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

    private static Knob plainIntegers() {
        return new Knob(
                List.of(new Option(new Draw.Noise(), 4), whole(-1, 1, 1, 1), whole(0, 32, 1, 1), whole(0, 300, 1, 1)),
                false);
    }

    private static Knob fills() {
        return new Knob(
                List.of(
                        new Option(new Draw.Filling(Fill.RANDOM), 10),
                        new Option(new Draw.Filling(Fill.PATCHY), 4),
                        new Option(new Draw.Filling(Fill.MODERATE), 4),
                        new Option(new Draw.Filling(Fill.SMALL), 1),
                        new Option(new Draw.Filling(Fill.ZEROES), 0.7),
                        new Option(new Draw.Filling(Fill.ONES), 0.7)),
                false);
    }

    private static Option whole(long low, long high, long step, double prior) {
        return new Option(new Draw.Whole(new Span(low, high, step)), prior);
    }
}
