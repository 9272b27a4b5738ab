package hvx.sim.verify.contract;

import hvx.core.ir.Instruction;
import hvx.core.ir.Layout;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.sim.interpreter.state.AccessSite;
import hvx.sim.interpreter.state.ByteSet;
import hvx.sim.interpreter.state.QfloatUse;
import hvx.sim.interpreter.value.LaneFormat;
import hvx.sim.interpreter.value.MarkedBytes;
import hvx.sim.memory.AccessType;
import hvx.sim.memory.Vtcm;
import hvx.sim.verify.contract.ByteMatcher.Mismatch;
import hvx.sim.verify.trial.MemoryMap;
import hvx.sim.verify.trial.RunMemory;
import hvx.sim.verify.trial.Trial;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/**
 * Holds one run of the candidate to the memory contract and to the input's results. Every method throws a {@link
 * Difference} at the first breach.
 */
public final class Monitor {
    /** A result, an argument or a volatile store, as reports call it. */
    private record Value(String name, Type type, CodeLocation place) {}

    public final Trial trial;
    public final AccessLog activity = new AccessLog();

    private final ReferenceRun reference;
    private final MarkedBytes expectedResult;
    private final int vectorBytes;
    private final ByteMatcher matcher;
    private final SplitAccesses pieces = new SplitAccesses();
    private int nextEvent;
    private int publishedWrites;

    public Monitor(ReferenceRun reference, MarkedBytes expectedResult, int vectorBytes, ByteMatcher matcher) {
        this.trial = reference.trial;
        this.reference = reference;
        this.expectedResult = expectedResult;
        this.vectorBytes = vectorBytes;
        this.matcher = matcher;
    }

    public Vtcm vtcm() {
        return reference.vtcm();
    }

    /** Whether the run should mark what passes through qfloat. If so, it keeps this record too. */
    public boolean followsQfloat(QfloatUse use) {
        matcher.tolerance.ifPresent(tolerance -> tolerance.follow(use));
        return matcher.tolerance.isPresent();
    }

    /** Every access, with all the bytes that it spans, whether or not its mask enables them. */
    public void touch(CodeLocation place, AccessType kind, int address, int size) {
        activity.visit(place);
        if (reference.space.isPrivate(address, size)) {
            return;
        }
        if (!kind.isStore() && reference.activity.written.containsAny(address, size)) {
            activity.reread(place, address, size);
        }
        long span = (address & (vectorBytes - 1)) + Integer.toUnsignedLong(size);
        for (long done = 0; done < span; done += vectorBytes) {
            int block = (address & -vectorBytes) + (int) done;
            if (!reference.touched.containsAny(block, vectorBytes)
                    && !reference.spare.isScratch(block, vectorBytes)
                    && (kind.isStore() || !reference.spare.isPadding(block, vectorBytes, reference.touched))) {
                throw Difference.at(
                        place,
                        "the candidate's %s touches the block at %s, which holds no byte that the input touches"
                                .formatted(kind.describe(address, size), name(block)));
            }
        }
    }

    /** Each run of bytes that a store then writes. */
    public void write(AccessLog.Write write) {
        if (MemoryMap.isStack(write.address())) {
            return;
        }
        int allowed = writable(reference.activity.written, write);
        if (allowed < write.size()) {
            int address = write.address() + allowed;
            throw Difference.at(
                    write.place(),
                    "the candidate writes %s, byte %d of its store, which the input does not write"
                            .formatted(name(address), address - write.base()));
        }
        activity.wrote(write);
    }

    /** How many of its first bytes are among these, or are scratch. */
    private int writable(ByteSet bytes, AccessLog.Write write) {
        int count = bytes.membersFrom(write.address(), write.size());
        while (count < write.size()
                && (reference.spare.isScratch(write.address() + count, 1)
                        || bytes.containsAny(write.address() + count, 1))) {
            count++;
        }
        return count;
    }

    /** An access of IR. One that cannot say whether it is volatile, as a masked one, may be a piece of one that is. */
    public void inIr(AccessSite site, int address, int size, Supplier<Optional<MarkedBytes>> stored) {
        boolean stores = site.kind().isStore();
        if (!(site.ordered() || site.instruction().is(Opcode.CALL))
                || site.kind().isDma()
                || reference.space.isPrivate(address, size)
                || pieces.continues(stores, address, size)) {
            return;
        }
        Event.Ordered wanted = upcomingAccess(stores, address, size).orElse(null);
        if (wanted != null && site.ordered() && wanted.address() == address && wanted.size() == size) {
            ordered(wanted, new Event.Ordered(new CodeLocation.InIr(site.instruction()), address, size, stored.get()));
        } else if (wanted != null && wanted.isDivisible(vectorBytes)) {
            advance(Event.Ordered.class);
            pieces.begin(wanted, address, size);
        } else if (site.ordered() && !pieces.overlaps(stores, address, size)) {
            CodeLocation place = new CodeLocation.InIr(site.instruction());
            throw outOfOrder(place, describe(new Event.Ordered(place, address, size, stored.get())));
        }
    }

    private void ordered(Event.Ordered wanted, Event.Ordered access) {
        Function<BoundedRuns.Run, Event.Ordered> bounded = advance(Event.Ordered.class);
        if (wanted.stored().isPresent()) {
            compareValue(
                    new Value(
                            "the value of " + describe(access),
                            wanted.place().storedType().orElse(Type.I8),
                            access.place()),
                    wanted.stored().get(),
                    access.stored().orElseThrow(),
                    bounded.andThen(event -> event.stored().orElseThrow()));
        }
    }

    /** An access of machine code, which does not say whether it is volatile. */
    public void inMachineCode(CodeLocation place, AccessType kind, int address, int size, BooleanSupplier isLocked) {
        if (reference.events.isEmpty() || kind.isDma() || pieces.continues(kind.isStore(), address, size)) {
            return;
        }
        Event.Ordered wanted = upcomingAccess(kind.isStore(), address, size)
                .filter(event -> !kind.isVector() || !event.isScalar())
                .orElse(null);
        if (wanted != null && (!wanted.isUpdate() || isLocked.getAsBoolean())) {
            advance(Event.Ordered.class);
            pieces.begin(wanted, address, size);
        } else if (wanted != null && kind.isStore()) {
            throw Difference.at(
                    place,
                    "the candidate's " + kind.describe(address, size) + " is not locked, and the input's is atomic");
        } else if (!kind.isStore() && isAmidUpdate(address, size)) {
            // A loop of compare-and-swap loads its first guess plainly.
            return;
        } else if (!kind.isVector()
                && !reference.touchedUnordered.containsAny(address, size)
                && reference.events.anySatisfy(event ->
                        event instanceof Event.Ordered other && other.address() == address && other.size() == size)) {
            throw outOfOrder(place, "a " + kind.describe(address, size));
        }
    }

    /** The input's next event, if it is a volatile or atomic access of this kind to some of these bytes. */
    public Optional<Event.Ordered> upcomingAccess(boolean stores, int address, int size) {
        return upcoming().orElse(null) instanceof Event.Ordered wanted && wanted.overlaps(stores, address, size)
                ? Optional.of(wanted)
                : Optional.empty();
    }

    private boolean isAmidUpdate(int address, int size) {
        return upcomingAccess(false, address, size)
                .or(() -> upcomingAccess(true, address, size))
                .filter(Event.Ordered::isUpdate)
                .isPresent();
    }

    /** A call of the input's that touches no memory. */
    public Optional<Instruction> pureCall(String callee) {
        return Optional.ofNullable(reference.pureCalls.get(callee));
    }

    public boolean inputTouches(int address) {
        return reference.touched.containsAny(address, 1);
    }

    public boolean inputWrites(int address) {
        return reference.activity.written.containsAny(address, 1);
    }

    public void fence(CodeLocation place, RunMemory memory) {
        if (!reference.recordsFences()) {
            return;
        }
        if (!(upcoming().orElse(null) instanceof Event.Fence wanted)) {
            throw outOfOrder(place, "a fence");
        }
        comparePublished(
                wanted.visible(), advance(Event.Fence.class).andThen(Event.Fence::visible), memory, " at the fence");
    }

    /** The input's call that this one must match. */
    public Event.Call expectCall(CodeLocation place, String callee) {
        if (upcoming().orElse(null) instanceof Event.Call wanted
                && wanted.callee().equals(callee)) {
            return wanted;
        }
        throw outOfOrder(place, "a call of " + callee);
    }

    /** Plays an unknown function as the input's run did, and returns its result. */
    public MarkedBytes call(CodeLocation place, String callee, List<MarkedBytes> passed, RunMemory memory) {
        Event.Call wanted = expectCall(place, callee);
        List<MarkedBytes> arguments = new ArrayList<>(passed);
        for (int index = 0; index < Math.min(passed.size(), wanted.arguments().size()); index++) {
            if (wanted.form().arguments().get(index).byValue().isPresent()
                    && passed.get(index).size() == Integer.BYTES) {
                int copy = (int) passed.get(index).number(0, Integer.BYTES);
                arguments.set(
                        index, memory.peek(copy, wanted.arguments().get(index).size()));
            }
        }
        Function<BoundedRuns.Run, Event.Call> bounded = advance(Event.Call.class);
        if (!sizes(arguments).equals(sizes(wanted.arguments()))) {
            throw Difference.at(place, "the candidate calls " + callee + " with other types than the input");
        }
        for (int index = 0; index < arguments.size(); index++) {
            int position = index;
            compareValue(
                    new Value(
                            "argument " + index + " of " + callee,
                            wanted.passed().parameters().get(index),
                            place),
                    wanted.arguments().get(index),
                    arguments.get(index),
                    bounded.andThen(call -> call.arguments().get(position)));
        }
        wanted.visible()
                .ifPresent(visible -> comparePublished(
                        visible,
                        bounded.andThen(call -> call.visible().orElseThrow()),
                        memory,
                        " at the call of " + callee));
        if (wanted.disturbs()) {
            memory.disturb(activity.written);
        }
        return wanted.result();
    }

    public void finish(CodeLocation place, Type type, MarkedBytes result, RunMemory memory) {
        if (upcoming().isPresent()) {
            throw outOfOrder(place, "a return");
        }
        compareMemory(reference.outcome(), BoundedRuns.Run::outcome, memory, "");
        compareValue(
                new Value("the result", type, place),
                reference.comparable(type, expectedResult),
                result,
                BoundedRuns.Run::result);
    }

    private Optional<Event> upcoming() {
        return nextEvent < reference.events.size() ? Optional.of(reference.events.get(nextEvent)) : Optional.empty();
    }

    /** Passes the upcoming event, and returns how to find it in a run with error bounds. */
    private <E extends Event> Function<BoundedRuns.Run, E> advance(Class<E> kind) {
        int index = nextEvent++;
        matcher.countEvent();
        return run -> kind.cast(run.reference().events.get(index));
    }

    private Difference outOfOrder(CodeLocation place, String found) {
        String fault = "at fault: " + place.describe();
        return upcoming()
                .map(wanted -> new Difference(
                        "the candidate comes to " + found + " where the input comes to " + describe(wanted),
                        fault,
                        "the input's: " + wanted.place().describe()))
                .orElseGet(() -> new Difference(
                        "the candidate comes to " + found + " where the input has no more of its kind", fault));
    }

    private String describe(Event event) {
        if (event instanceof Event.Ordered access) {
            return "a volatile or atomic %d-byte %s at %s"
                    .formatted(access.size(), access.stored().isPresent() ? "store" : "load", name(access.address()));
        }
        return event instanceof Event.Call call ? "a call of " + call.callee() : "a fence";
    }

    private void comparePublished(
            Snapshot visible, Function<BoundedRuns.Run, Snapshot> bounded, RunMemory memory, String when) {
        compareMemory(visible, bounded, memory, when);
        for (AccessLog.Write write : activity.writes.drop(publishedWrites)) {
            int allowed = writable(visible.bytes(), write);
            if (allowed < write.size() && !trial.buffers.isExclusive(write.address())) {
                throw Difference.at(
                        write.place(),
                        "the candidate has just written " + name(write.address() + allowed) + when
                                + ", and the input has not");
            }
        }
        publishedWrites = activity.writes.size();
    }

    private void compareMemory(
            Snapshot snapshot, Function<BoundedRuns.Run, Snapshot> bounded, RunMemory memory, String when) {
        for (int index = 0; index < snapshot.runs().size(); index++) {
            int position = index;
            Snapshot.Run run = snapshot.runs().get(index);
            MarkedBytes actual = memory.peek(run.address(), run.contents().size());
            Optional<Mismatch> mismatch = matcher.mismatch(run.contents(), actual, bounded.andThen(all -> all.runs()
                    .get(position)
                    .contents()));
            if (mismatch.isPresent()) {
                throw inMemory(snapshot, run, actual, mismatch.get(), when);
            }
        }
    }

    private Difference inMemory(
            Snapshot snapshot, Snapshot.Run run, MarkedBytes actual, Mismatch mismatch, String when) {
        int address = run.address() + mismatch.index();
        AccessLog.Write wanted =
                reference.activity.lastWriteOf(address, snapshot.writeCount()).orElseThrow();
        Optional<AccessLog.Write> found = activity.lastWriteOf(address, activity.writes.size());
        Type lane = mismatch.format()
                .map(LaneFormat::type)
                .orElse(laneOf(wanted.place().storedType().orElse(Type.I8)));
        int laneBytes = (int) Layout.storeSize(lane);
        int into = address - wanted.base();
        String values = mismatch.bothValues(lane, run.contents(), actual, into % laneBytes);
        MutableList<String> lines = Lists.mutable.of(
                "memory differs%s at %s, in lane %d of the input's store: %s"
                        .formatted(when, name(address), into / laneBytes, values),
                found.map(write -> "at fault: " + write.place().describe())
                        .orElse("the candidate has not written that byte"),
                "the input's: " + wanted.place().describe());
        found.flatMap(write -> new MovedLoads(reference.activity, activity, this::name).before(wanted, write))
                .ifPresent(lines::add);
        return new Difference(lines);
    }

    private void compareValue(
            Value value, MarkedBytes expected, MarkedBytes actual, Function<BoundedRuns.Run, MarkedBytes> bounded) {
        Mismatch mismatch = matcher.mismatch(expected, actual, bounded).orElse(null);
        if (mismatch != null) {
            Type lane = mismatch.format().map(LaneFormat::type).orElse(laneOf(value.type()));
            int laneBytes = (int) Layout.storeSize(lane);
            throw Difference.at(
                    value.place(),
                    "%s differs%s: %s"
                            .formatted(
                                    value.name(),
                                    laneBytes < expected.size() ? " in lane " + mismatch.index() / laneBytes : "",
                                    mismatch.bothValues(lane, expected, actual, mismatch.index() % laneBytes)));
        }
    }

    /** What has no lanes of whole bytes is shown by its bytes. */
    private static Type laneOf(Type type) {
        Type lane = Type.scalarOf(type);
        return Layout.bits(lane) % 8 == 0 && Layout.bits(lane) <= Long.SIZE ? lane : Type.I8;
    }

    private static List<Integer> sizes(List<MarkedBytes> values) {
        return values.stream().map(MarkedBytes::size).toList();
    }

    private String name(int address) {
        return "0x%08x".formatted(address)
                + trial.buffers
                        .nameOf(address)
                        .or(() -> reference
                                .space
                                .variableAt(address)
                                .map(variable -> variable.global() + "+" + (address - variable.address())))
                        .map(name -> " (" + name + ")")
                        .orElse("");
    }
}
