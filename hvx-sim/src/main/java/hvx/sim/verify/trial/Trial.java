package hvx.sim.verify.trial;

import hvx.core.ir.Argument;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Local;
import hvx.core.ir.Type;
import hvx.sim.interpreter.state.ByteSet;
import hvx.sim.interpreter.state.OperandWatcher;
import hvx.sim.interpreter.value.MarkedBytes;
import hvx.sim.verify.feedback.ComparisonLog;
import hvx.sim.verify.feedback.IrComparisons;
import hvx.sim.verify.feedback.NumberType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;

/** One call: its arguments, the memory that it starts with, and what unknown functions return, all as a plan says. */
public final class Trial {
    private static final int PLANTED_SHOWN = 8;
    /** How many of the first results of a load or a call, or lanes of its first vector, can be pinned. */
    private static final int PINNABLE = 4;

    /** An argument, a load or a call, with how many values it has given. */
    private final class Source {
        final Local value;
        final Factor factor;
        final TrialPlan.Setting setting;
        int count;

        Source(Local value) {
            this.value = value;
            this.factor = factors.of(value);
            this.setting = plan.of(factor);
        }

        boolean leavesMemory() {
            return setting.option().draw instanceof Distribution.Data;
        }
    }

    public final TrialPlan plan;
    public final Buffers buffers;
    public final InitialMemory memory;
    public final ComparisonLog comparisons;

    /** What the input's run has taken, and has written. */
    public long inputSteps;

    public ByteSet written = new ByteSet();

    final Function function;
    private final @Nullable Example example;
    private final Factors factors;
    private final GlobalValues variables;
    private final MutableList<MarkedBytes> arguments = Lists.mutable.empty();
    private final MutableList<TrialInput> inputs = Lists.mutable.empty();
    private final Map<Local, Source> sources = new HashMap<>();

    public Trial(
            Function function, Factors factors, GlobalValues variables, TrialPlan plan, ComparisonLog.Detail recorded) {
        this(function, factors, variables, plan, recorded, null);
    }

    /** With an example, the plan decides only what that leaves open. */
    public Trial(
            Function function,
            Factors factors,
            GlobalValues variables,
            TrialPlan plan,
            ComparisonLog.Detail recorded,
            @Nullable Example example) {
        this.example = example;
        this.function = function;
        this.factors = factors;
        this.variables = variables;
        this.plan = plan;
        this.buffers = new Buffers(function.arguments().size(), factors.scratch);
        this.memory = new InitialMemory(factors, plan, buffers, variables);
        this.comparisons = new ComparisonLog(recorded);
        if (example == null) {
            function.arguments().each(argument -> arguments.add(draw(argument)));
        } else {
            arguments.addAll(example.arguments());
            example.arrange(function, buffers, memory);
        }
    }

    /** The integer or pointer argument with this name or position. */
    public static Optional<Argument> argument(Function function, String name) {
        return function.arguments()
                .detectOptional(each -> each.name().equals(name))
                .or(() -> function.arguments().detectOptional(each -> name.equals(Integer.toString(each.id()))))
                .filter(each -> each.type() instanceof Type.Int || each.type() instanceof Type.Pointer);
    }

    public List<MarkedBytes> arguments() {
        return arguments.asUnmodifiable();
    }

    /** In the order in which they were drawn. */
    public List<TrialInput> inputs() {
        return inputs.asUnmodifiable();
    }

    /** Whether it is the one number that its source gave, and so no element of an array. */
    public boolean isSingle(TrialInput input) {
        return NumberType.isNumber(input.source().type()) && sourceOf(input.source()).count == 1;
    }

    /** A watcher for an interpreted run of either side, if the trial records comparisons. */
    public @Nullable OperandWatcher watcher(boolean isInput) {
        return comparisons.recordsAnything() ? new IrComparisons(comparisons, isInput) : null;
    }

    /** The same trial, as it was before any run. */
    public Trial afresh() {
        return new Trial(function, factors, variables, plan, ComparisonLog.Detail.NOTHING, example);
    }

    public long seed() {
        return memory.seed;
    }

    /** A value that follows from the seed alone, of the kind that fills memory where that has types. */
    public MarkedBytes data(Type type, long seed) {
        MarkedBytes contents = new MarkedBytes(MarkedBytes.sizeOf(type));
        if (memory.fill() instanceof Distribution.Mixing mixing && NumberType.isWholeBytes(type)) {
            mixing.mixture().fill(factors.corners(NumberType.of(type)), seed(), seed, contents.bytes(), 0);
        } else {
            ByteFill.MODERATE.fill(seed, contents.bytes());
        }
        return contents;
    }

    /** The next value of an argument or a call. */
    public MarkedBytes draw(Local value) {
        Source source = sourceOf(value);
        int ordinal = source.count++;
        MarkedBytes contents = realize(source, ordinal);
        for (int lane = 0; lane < pinnableLanes(value, ordinal); lane++) {
            pin(source, ordinal + lane, contents, lane * DataTypes.of(value).bytes());
        }
        return contents;
    }

    /**
     * Plants what a load is about to read, where the plan asks for other values than memory holds.
     *
     * @param isPristine whether the number at an address is the trial's to choose, and as yet untouched
     */
    public void prepare(Instruction load, int address, TrialMemory contents, RangeTest isPristine) {
        Source source = sourceOf(load);
        boolean isScalar = !(load.type() instanceof Type.Vector);
        int size = MarkedBytes.sizeOf(load.type());
        if (example != null) {
            return;
        } else if (source.leavesMemory() && source.count >= (isScalar ? PINNABLE : 1)) {
            return;
        } else if (isScalar && !isPristine.test(address, size)) {
            return;
        }
        int ordinal = source.count++;
        if (ordinal < PINNABLE) {
            memory.expect(address, factors.lanes.likely(load));
        }
        if (!source.leavesMemory()) {
            MarkedBytes value = realize(source, ordinal);
            if (pinnableLanes(load, ordinal) > 0) {
                pin(source, ordinal, value, 0);
            }
            plant(address, load.type(), value, contents);
            return;
        }
        NumberType lane = DataTypes.of(load);
        for (int index = 0; index < pinnableLanes(load, ordinal); index++) {
            int at = address + index * lane.bytes();
            if (isPristine.test(at, lane.bytes())) {
                MarkedBytes value = contents.peek(at, lane.bytes());
                if (pin(source, ordinal + index, value, 0)) {
                    plant(at, lane.type(), value, contents);
                }
            }
        }
    }

    /** A question about some bytes of memory. */
    public interface RangeTest {
        boolean test(int address, int size);
    }

    /** The lines, and then others that say what this trial was. */
    public List<String> appendedTo(List<String> lines) {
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

    private void plant(int address, Type type, MarkedBytes value, TrialMemory contents) {
        memory.plant(address, type, value);
        contents.write(address, value, 0, value.size());
    }

    private static int pinnableLanes(Local value, int ordinal) {
        if (value.type() instanceof Type.Vector) {
            return ordinal > 0
                    ? 0
                    : Math.min(
                            PINNABLE,
                            MarkedBytes.sizeOf(value.type())
                                    / DataTypes.of(value).bytes());
        }
        return NumberType.isNumber(value.type()) && ordinal < PINNABLE ? 1 : 0;
    }

    /** Notes one number of a value as an input, and returns whether the plan has replaced it. */
    private boolean pin(Source source, int index, MarkedBytes contents, int offset) {
        NumberType lane = DataTypes.of(source.value);
        Long pinned = source.setting.pins().get(index);
        // A pointer has been put in its place already.
        if (pinned != null && source.factor.role != Factor.Role.POINTER) {
            MarkedBytes.of(pinned, lane.bytes()).copyTo(0, contents, offset, lane.bytes());
        }
        inputs.add(new TrialInput(source.value, source.factor, index, lane, contents.number(offset, lane.bytes())));
        return pinned != null;
    }

    private MarkedBytes realize(Source source, int ordinal) {
        Local value = source.value;
        int size = MarkedBytes.sizeOf(value.type());
        SplittableRandom random = new SplittableRandom(source.setting.seed() ^ InitialMemory.mix(ordinal));
        Distribution draw = source.leavesMemory() ? memory.fill() : source.setting.option().draw;
        Long pinned = source.setting.pins().get(ordinal);
        MarkedBytes contents = new MarkedBytes(size);
        if (pinned != null && source.factor.role == Factor.Role.POINTER) {
            contents = MarkedBytes.of(
                    pinned == 0 ? 0 : buffers.place(value, pinned.intValue(), source.factor.mayOverlap()), size);
        } else if (draw instanceof Distribution.Whole whole) {
            contents = MarkedBytes.of(whole.values().pick(random), size);
        } else if (draw instanceof Distribution.Fresh fresh) {
            contents = MarkedBytes.of(buffers.open(value, (int) fresh.offsets().pick(random)), size);
        } else if (draw instanceof Distribution.Near near) {
            int distance = (int) near.distances().pick(random);
            contents = MarkedBytes.of(buffers.approach(value, distance, near.partner(), random), size);
        } else if (draw instanceof Distribution.Bytes bytes && size > 0) {
            List<NumberType> lanes = factors.lanes.likely(value);
            CornerValues corners = factors.corners(lanes.get(random.nextInt(lanes.size())));
            bytes.fill(corners, random.nextLong(), random.nextLong(), contents.bytes(), 0);
        }
        if (value.type() instanceof Type.Int integer && integer.bits() % Byte.SIZE != 0) {
            contents.bytes()[size - 1] &= (byte) ((1 << (integer.bits() % Byte.SIZE)) - 1);
        }
        return contents;
    }
}
