package hvx.sim.verify;

import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Local;
import hvx.core.ir.Type;
import hvx.sim.interpreter.ByteSet;
import hvx.sim.interpreter.Contents;
import hvx.sim.interpreter.OperandWatcher;
import hvx.sim.verify.feedback.Comparisons;
import hvx.sim.verify.feedback.IrComparisons;
import hvx.sim.verify.feedback.Lane;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;

/** One call: its arguments, the memory that it starts with, and what unknown functions return, all as a plan says. */
final class Trial {
    private static final int PLANTED_SHOWN = 8;
    /** How many of the first results of a load or a call, or lanes of its first vector, can be pinned. */
    private static final int PINNABLE = 4;

    /** An argument, a load or a call, with how many values it has given. */
    private final class Source {
        final Local value;
        final Knob knob;
        final Plan.Setting setting;
        int count;

        Source(Local value) {
            this.value = value;
            this.knob = knobs.of(value);
            this.setting = plan.of(knob);
        }

        boolean leavesMemory() {
            return setting.option().draw instanceof Draw.Data;
        }
    }

    final Plan plan;
    final Buffers buffers;
    final InitialMemory memory;
    final Comparisons comparisons;

    /** What the input's run has taken, and has written. */
    long inputSteps;

    ByteSet written = new ByteSet();

    private final Function function;
    private final Knobs knobs;
    private final Variables variables;
    private final MutableList<Contents> arguments = Lists.mutable.empty();
    private final MutableList<Input> inputs = Lists.mutable.empty();
    private final Map<Local, Source> sources = new HashMap<>();

    Trial(Function function, Knobs knobs, Variables variables, Plan plan, Comparisons.Detail recorded) {
        this.function = function;
        this.knobs = knobs;
        this.variables = variables;
        this.plan = plan;
        this.buffers = new Buffers(function.arguments().size());
        this.memory = new InitialMemory(knobs, plan, buffers, variables);
        this.comparisons = new Comparisons(recorded);
        function.arguments().each(argument -> arguments.add(draw(argument)));
    }

    List<Contents> arguments() {
        return arguments.asUnmodifiable();
    }

    /** In the order in which they were drawn. */
    List<Input> inputs() {
        return inputs.asUnmodifiable();
    }

    /** Whether it is the one number that its source gave, and so no element of an array. */
    boolean isSingle(Input input) {
        return Lane.isNumber(input.source().type()) && sourceOf(input.source()).count == 1;
    }

    /** A watcher for an interpreted run of either side, if the trial records comparisons. */
    @Nullable
    OperandWatcher watcher(boolean isInput) {
        return comparisons.recordsAnything() ? new IrComparisons(comparisons, isInput) : null;
    }

    /** The same trial, as it was before any run. */
    Trial afresh() {
        return new Trial(function, knobs, variables, plan, Comparisons.Detail.NOTHING);
    }

    long seed() {
        return memory.seed;
    }

    /** A value that follows from the seed alone, of the kind that fills memory where that has types. */
    Contents data(Type type, long seed) {
        Contents contents = new Contents(Contents.sizeOf(type));
        if (memory.fill() instanceof Draw.Mixing mixing && Lane.isWholeBytes(type)) {
            mixing.mixture().fill(knobs.corners(Lane.of(type)), seed(), seed, contents.bytes(), 0);
        } else {
            Fill.MODERATE.fill(seed, contents.bytes());
        }
        return contents;
    }

    /** The next value of an argument or a call. */
    Contents draw(Local value) {
        Source source = sourceOf(value);
        int ordinal = source.count++;
        Contents contents = realize(source, ordinal);
        for (int lane = 0; lane < pinnableLanes(value, ordinal); lane++) {
            pin(source, ordinal + lane, contents, lane * Lanes.of(value).bytes());
        }
        return contents;
    }

    /**
     * Plants what a load is about to read, where the plan asks for other values than memory holds.
     *
     * @param isPristine whether the number at an address is the trial's to choose, and as yet untouched
     */
    void prepare(Instruction load, int address, TrialMemory contents, RangeTest isPristine) {
        Source source = sourceOf(load);
        boolean isScalar = !(load.type() instanceof Type.Vector);
        int size = Contents.sizeOf(load.type());
        if (source.leavesMemory() && source.count >= (isScalar ? PINNABLE : 1)) {
            return;
        } else if (isScalar && !isPristine.test(address, size)) {
            return;
        }
        int ordinal = source.count++;
        if (ordinal < PINNABLE) {
            memory.expect(address, knobs.lanes.likely(load));
        }
        if (!source.leavesMemory()) {
            Contents value = realize(source, ordinal);
            if (pinnableLanes(load, ordinal) > 0) {
                pin(source, ordinal, value, 0);
            }
            plant(address, load.type(), value, contents);
            return;
        }
        Lane lane = Lanes.of(load);
        for (int index = 0; index < pinnableLanes(load, ordinal); index++) {
            int at = address + index * lane.bytes();
            if (isPristine.test(at, lane.bytes())) {
                Contents value = contents.peek(at, lane.bytes());
                if (pin(source, ordinal + index, value, 0)) {
                    plant(at, lane.type(), value, contents);
                }
            }
        }
    }

    /** A question about some bytes of memory. */
    interface RangeTest {
        boolean test(int address, int size);
    }

    /** The lines, and then others that say what this trial was. */
    List<String> appendedTo(List<String> lines) {
        MutableList<String> all = Lists.mutable.withAll(lines);
        if (arguments.notEmpty()) {
            all.add("arguments: " + describeArguments());
        }
        if (!memory.planted().isEmpty()) {
            all.add("in memory: "
                    + Wording.firstOf(Lists.mutable.withAll(memory.planted()).collect(this::describe), PLANTED_SHOWN));
        }
        if (memory.hasVariedVariables()) {
            all.add("global variables held other values than they start with");
        }
        return all;
    }

    private String describeArguments() {
        return function.arguments()
                .collectWithIndex(
                        (argument, index) -> argument + " = " + Wording.value(argument.type(), arguments.get(index)))
                .makeString(", ");
    }

    private String describe(InitialMemory.Planted entry) {
        String place = buffers.nameOf(entry.address())
                .or(() -> variables.nameOf(entry.address()))
                .orElse("0x%08x".formatted(entry.address()));
        return "[" + place + "] = " + Wording.value(entry.type(), entry.value());
    }

    private Source sourceOf(Local value) {
        return sources.computeIfAbsent(value, Source::new);
    }

    private void plant(int address, Type type, Contents value, TrialMemory contents) {
        memory.plant(address, type, value);
        contents.write(address, value, 0, value.size());
    }

    private static int pinnableLanes(Local value, int ordinal) {
        if (value.type() instanceof Type.Vector) {
            return ordinal > 0
                    ? 0
                    : Math.min(
                            PINNABLE,
                            Contents.sizeOf(value.type()) / Lanes.of(value).bytes());
        }
        return Lane.isNumber(value.type()) && ordinal < PINNABLE ? 1 : 0;
    }

    /** Notes one number of a value as an input, and returns whether the plan has replaced it. */
    private boolean pin(Source source, int index, Contents contents, int offset) {
        Lane lane = Lanes.of(source.value);
        Long pinned = source.setting.pins().get(index);
        // A pointer has been put in its place already.
        if (pinned != null && source.knob.role != Knob.Role.POINTER) {
            Contents.of(pinned, lane.bytes()).copyTo(0, contents, offset, lane.bytes());
        }
        inputs.add(new Input(source.value, source.knob, index, lane, contents.number(offset, lane.bytes())));
        return pinned != null;
    }

    private Contents realize(Source source, int ordinal) {
        Local value = source.value;
        int size = Contents.sizeOf(value.type());
        SplittableRandom random = new SplittableRandom(source.setting.seed() ^ InitialMemory.mix(ordinal));
        Draw draw = source.leavesMemory() ? memory.fill() : source.setting.option().draw;
        Long pinned = source.setting.pins().get(ordinal);
        Contents contents = new Contents(size);
        if (pinned != null && source.knob.role == Knob.Role.POINTER) {
            contents = Contents.of(
                    pinned == 0 ? 0 : buffers.place(value, pinned.intValue(), source.knob.mayOverlap()), size);
        } else if (draw instanceof Draw.Whole whole) {
            contents = Contents.of(whole.values().pick(random), size);
        } else if (draw instanceof Draw.Fresh fresh) {
            contents = Contents.of(buffers.open(value, (int) fresh.offsets().pick(random)), size);
        } else if (draw instanceof Draw.Near near) {
            int distance = (int) near.distances().pick(random);
            contents = Contents.of(buffers.approach(value, distance, near.partner(), random), size);
        } else if (draw instanceof Draw.Bytes bytes && size > 0) {
            List<Lane> lanes = knobs.lanes.likely(value);
            Corners corners = knobs.corners(lanes.get(random.nextInt(lanes.size())));
            bytes.fill(corners, random.nextLong(), random.nextLong(), contents.bytes(), 0);
        }
        if (value.type() instanceof Type.Int integer && integer.bits() % Byte.SIZE != 0) {
            contents.bytes()[size - 1] &= (byte) ((1 << (integer.bits() % Byte.SIZE)) - 1);
        }
        return contents;
    }
}
