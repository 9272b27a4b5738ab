package hvx.sim.verify.contract;

import static hvx.sim.memory.Memory.PAGE_BYTES;

import hvx.core.ir.Detail;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.sim.interpreter.state.AccessSite;
import hvx.sim.interpreter.state.ByteSet;
import hvx.sim.interpreter.state.RunRules;
import hvx.sim.interpreter.value.Halt;
import hvx.sim.interpreter.value.MarkedBytes;
import hvx.sim.memory.AccessType;
import hvx.sim.memory.Vtcm;
import hvx.sim.verify.trial.MemoryMap;
import hvx.sim.verify.trial.SharedGlobals;
import hvx.sim.verify.trial.SpareMemory;
import hvx.sim.verify.trial.Trial;
import hvx.sim.verify.trial.TrialMemory;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;

/** The world as the input's run sees it. It records the footprint and the events that the candidate is held to. */
public final class ReferenceRun implements TrialEnvironment {
    /** An unknown call changes memory and takes a snapshot, so it counts for many steps against the limit. */
    private static final int STEPS_PER_CALL = 32;

    public final Trial trial;
    final MemoryMap space;
    final SpareMemory.Placed spare;
    public final AccessLog activity = new AccessLog();
    /** Every byte read or written, and the block of every store under a byte mask. */
    final ByteSet touched = new ByteSet();

    /** Kept only for machine code, which does not say which of its accesses are volatile. */
    final ByteSet touchedUnordered = new ByteSet();

    final MutableList<Event> events = Lists.mutable.empty();

    /** By its callee, a call that touches no memory and so is no event. */
    final Map<String, Instruction> pureCalls = new HashMap<>();

    private final SharedGlobals shared;
    private final boolean candidateIsIr;
    private final TrialMemory memory;
    private final Vtcm vtcm;
    /** Bytes that hold the address of something that the candidate keeps elsewhere, and scratch. */
    private final ByteSet incomparable = new ByteSet();

    private final long callLimit;
    private @Nullable Snapshot outcome;
    private long calls;
    private ByteSet unseen = new ByteSet();
    private int stackFloor = RunRules.STACK_TOP;

    public ReferenceRun(
            Trial trial,
            MemoryMap space,
            Vtcm vtcm,
            SpareMemory.Placed spare,
            SharedGlobals shared,
            boolean candidateIsIr,
            long stepLimit) {
        this.trial = trial;
        this.space = space;
        this.vtcm = vtcm;
        this.spare = spare;
        this.shared = shared;
        this.candidateIsIr = candidateIsIr;
        this.memory = new TrialMemory(trial, space);
        this.callLimit = stepLimit / STEPS_PER_CALL + 1;
        trial.written = activity.written;
    }

    @Override
    public Vtcm vtcm() {
        return vtcm;
    }

    @Override
    public void read(AccessSite site, int address, MarkedBytes into, int offset, int size) {
        Instruction load = site.instruction();
        if (load.is(Opcode.LOAD)) {
            trial.prepare(load, address, memory, this::isPristine);
        }
        note(site, address, size, Optional.empty());
        memory.read(address, into, offset, size);
        if (activity.written.containsAny(address, size)) {
            activity.reread(new CodeLocation.InIr(load), address, size);
        }
    }

    @Override
    public void write(AccessSite site, int address, MarkedBytes from, int offset, int size) {
        note(site, address, size, site.ordered() ? Optional.of(from.slice(offset, size)) : Optional.empty());
        if (!MemoryMap.isStack(address)) {
            if (space.isPrivate(address, size)) {
                throw Halt.undefined("a constant is written");
            }
            CodeLocation place = new CodeLocation.InIr(site.instruction());
            activity.wrote(new AccessLog.Write(place, address - offset, address, size));
            if (!trial.buffers.isExclusive(address)) {
                unseen.add(address, size);
            }
            if (place.storedType().filter(type -> isIncomparable(type, from)).isPresent()) {
                incomparable.add(address, size);
            }
            for (int at = 0; at < size && spare.isScratch(address + at, size - at); at++) {
                if (spare.isScratch(address + at, 1)) {
                    incomparable.add(address + at, 1);
                }
            }
        }
        memory.write(address, from, offset, size);
    }

    @Override
    public void touch(AccessSite site, int address, int size) {
        note(site, address, size, Optional.empty());
    }

    @Override
    public void allocate(int address, int size) {
        stackFloor = Math.min(stackFloor, address);
        memory.poison(address, size);
    }

    @Override
    public void fence(Instruction instruction) {
        if (recordsFences()) {
            events.add(new Event.Fence(new CodeLocation.InIr(instruction), publish()));
        }
    }

    @Override
    public void call(Instruction call, String callee, List<MarkedBytes> arguments, MarkedBytes result) {
        CalleeEffects effects = CalleeEffects.of(call);
        Detail.Call form = call.detail(Detail.Call.class);
        if (callee.startsWith("*") && !MemoryMap.isBuffer(Integer.parseUnsignedInt(callee, 3, callee.length(), 16))) {
            throw Halt.undefined("a pointer to data is called");
        } else if (effects == CalleeEffects.NONE) {
            pureCalls.put(callee, call);
            PureCalls.answer(trial, callee, arguments, call.type()).copyTo(0, result, 0, result.size());
            return;
        } else if (calls++ == callLimit) {
            throw Halt.callLimit(callLimit);
        }
        ImmutableList<Type> types = call.operands()
                .take(arguments.size())
                .collect(each -> each.type())
                .toImmutable();
        MarkedBytes answer = trial.draw(call);
        answer.copyTo(0, result, 0, result.size());
        events.add(new Event.Call(
                new CodeLocation.InIr(call),
                callee,
                new Type.Signature(call.type(), types, false),
                form,
                types.collectWithIndex((type, index) -> passed(call, index, arguments.get(index)))
                        .castToList(),
                answer,
                effects == CalleeEffects.CONFINED ? Optional.empty() : Optional.of(publish()),
                effects == CalleeEffects.ANY));
        if (effects == CalleeEffects.ANY) {
            memory.disturb(activity.written);
        }
    }

    private MarkedBytes passed(Instruction call, int index, MarkedBytes argument) {
        Optional<Type> copied =
                call.detail(Detail.Call.class).arguments().get(index).byValue();
        if (copied.isEmpty()) {
            return comparable(call.operand(index).type(), argument);
        }
        MarkedBytes structure = new MarkedBytes(MarkedBytes.sizeOf(copied.get()));
        read(
                new AccessSite(call, AccessType.BULK_LOAD, false),
                (int) argument.number(0, Integer.BYTES),
                structure,
                0,
                structure.size());
        return structure;
    }

    public boolean usesStack() {
        return stackFloor != RunRules.STACK_TOP;
    }

    boolean recordsFences() {
        return candidateIsIr;
    }

    /** All that the run has written, once it has ended. */
    Snapshot outcome() {
        if (outcome == null) {
            outcome = Snapshot.of(activity.written, memory, incomparable, activity.writes.size());
        }
        return outcome;
    }

    /** The value, or poison if the candidate need not have the same. */
    MarkedBytes comparable(Type type, MarkedBytes value) {
        MarkedBytes copy = value.slice(0, value.size());
        copy.poison(0, isIncomparable(type, value) ? value.size() : 0);
        return copy;
    }

    private boolean isIncomparable(Type type, MarkedBytes value) {
        if (!(type instanceof Type.Pointer)) {
            return false;
        }
        int address = (int) value.number(0, value.size());
        return MemoryMap.isStack(address) || shared.keepsElsewhere(address);
    }

    private Snapshot publish() {
        Snapshot snapshot = Snapshot.of(unseen, memory, incomparable, activity.writes.size());
        unseen = new ByteSet();
        return snapshot;
    }

    private boolean isPristine(int address, int size) {
        boolean isTrials = MemoryMap.isProgram(address)
                ? space.variableAt(address)
                        .filter(variable -> variable.isExternal() || trial.memory.isFreeVariable(address))
                        .filter(variable -> address - variable.address() + size <= variable.size())
                        .isPresent()
                : !MemoryMap.isStack(address);
        return isTrials && (address & (PAGE_BYTES - 1)) + size <= PAGE_BYTES && !touched.containsAny(address, size);
    }

    /** A vector may reach a little way past the variable that it is meant for. */
    private boolean isStray(int address, int size) {
        return MemoryMap.isProgram(address)
                ? !space.variablesIn(address - size, 3 * size).iterator().hasNext()
                : MemoryMap.isStack(address) && (!usesStack() || address + size < stackFloor);
    }

    private void note(AccessSite site, int address, int size, Optional<MarkedBytes> stored) {
        CodeLocation place = new CodeLocation.InIr(site.instruction());
        activity.visit(place);
        if (MemoryMap.isNull(address) || MemoryMap.isNull(address + size - 1)) {
            throw Halt.undefined("a null pointer is followed");
        } else if (isStray(address, size)) {
            throw Halt.undefined("a pointer strays into code or free stack");
        } else if (MemoryMap.isPastArguments(address, size)) {
            throw Halt.undefined("more unnamed arguments are read than the call has");
        } else if (MemoryMap.isStack(address)) {
            return;
        } else if (shared.keepsElsewhere(address) && !space.isPrivate(address, size)) {
            throw Halt.unsupported("a use of a variable for which the candidate has no symbol");
        }
        touched.add(address, size);
        if (!site.ordered() && !candidateIsIr) {
            touchedUnordered.add(address, size);
        } else if (site.ordered() && !space.isPrivate(address, size)) {
            events.add(new Event.Ordered(place, address, size, stored));
        }
    }
}
