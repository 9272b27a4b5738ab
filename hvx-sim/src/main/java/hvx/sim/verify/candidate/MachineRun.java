package hvx.sim.verify.candidate;

import static hvx.sim.memory.Memory.PAGE_BYTES;
import static java.util.Objects.requireNonNull;

import hvx.core.abi.Abi;
import hvx.core.api.Target;
import hvx.core.ir.Attributes;
import hvx.core.ir.Detail;
import hvx.core.ir.Function;
import hvx.core.ir.IrModule;
import hvx.core.ir.Type;
import hvx.core.isa.Property;
import hvx.core.packet.PacketInstruction;
import hvx.sim.dma.DmaEngine;
import hvx.sim.interpreter.access.CLibrary;
import hvx.sim.interpreter.access.RegisterVariables;
import hvx.sim.interpreter.state.ByteSet;
import hvx.sim.interpreter.state.Environment;
import hvx.sim.interpreter.value.MarkedBytes;
import hvx.sim.link.Image;
import hvx.sim.machine.Machine;
import hvx.sim.machine.RegisterContents;
import hvx.sim.machine.Returned;
import hvx.sim.machine.Surroundings;
import hvx.sim.memory.AccessObserver;
import hvx.sim.memory.AccessType;
import hvx.sim.memory.AddressSpace;
import hvx.sim.memory.Fault;
import hvx.sim.memory.Memory;
import hvx.sim.memory.Permissions;
import hvx.sim.runtime.Exit;
import hvx.sim.runtime.Routine;
import hvx.sim.state.HiddenBitsCheck;
import hvx.sim.state.Slot;
import hvx.sim.verify.contract.AccessLog;
import hvx.sim.verify.contract.CalleeEffects;
import hvx.sim.verify.contract.CodeLocation;
import hvx.sim.verify.contract.Difference;
import hvx.sim.verify.contract.Event;
import hvx.sim.verify.contract.Monitor;
import hvx.sim.verify.contract.PureCalls;
import hvx.sim.verify.contract.Undecided;
import hvx.sim.verify.feedback.MachineComparisons;
import hvx.sim.verify.trial.ByteFill;
import hvx.sim.verify.trial.MemoryMap;
import hvx.sim.verify.trial.RunMemory;
import hvx.sim.verify.trial.Trial;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs trials on one simulated machine. Registers and the stack start as noise, and every call out of the candidate
 * leaves noise in the registers that the ABI lets it change.
 */
final class MachineRun implements RunMemory {
    private final MachineCode code;
    private final Machine machine;
    private final Memory memory;
    private final MachineValues values;
    private final MachineComparisons comparisons;
    private final QfloatTracker qfloats;
    private @Nullable Monitor monitor;
    private int epoch;
    private long noise;

    MachineRun(IrModule input, Image image, MachineCode code, Target target, Abi abi) {
        this.code = code;
        this.machine = new Machine(image, target, Surroundings.closed(!input.usesMusl()));
        this.memory = machine.memory();
        this.values = new MachineValues(machine, abi);
        this.comparisons = new MachineComparisons(machine.registers());
        this.qfloats = new QfloatTracker(machine);
        machine.checkHiddenBits(HiddenBitsCheck.SPILLS);
        image.imports().forEach(symbol -> standIn(input, symbol.name())
                .ifPresent(routine -> machine.supply(symbol.name(), routine)));
        // Linked files may define what the input leaves to others, and the input cannot run that.
        Map<Integer, Routine> linked = new HashMap<>();
        image.symbols().forEach(symbol -> input.function(symbol.name())
                .filter(function -> function.isDeclaration() && !CLibrary.supplies(function))
                .filter(function -> symbol.isFunction())
                .ifPresent(
                        function -> linked.put(symbol.address(), frame -> play(symbol.name(), Optional.of(function)))));
        machine.supplyAt(address -> MemoryMap.isBuffer(address)
                ? Optional.of(frame -> play(Environment.nameOfCallback(address), Optional.empty()))
                : Optional.ofNullable(linked.get(address)));
        machine.threads().preferLongTurns();
    }

    void run(Function function, int entry, Monitor watcher, long packetLimit) {
        monitor = watcher;
        reset(watcher.trial);
        qfloats.reset();
        if (watcher.followsQfloat(qfloats.use)) {
            machine.listen(qfloats);
        }
        machine.limitPackets(packetLimit);
        try {
            Returned returned = machine.call(entry, values.arguments(function, watcher.trial.arguments(), noise));
            CodeLocation end = code.placeOf(machine.pc());
            List<String> clobbered = new ArrayList<>(returned.clobbered());
            publishRegisters().forEach(number -> clobbered.remove(Slot.name(number)));
            if (!clobbered.isEmpty()) {
                throw Difference.at(end, "the candidate does not preserve " + String.join(", ", clobbered));
            }
            Type type = function.signature().result();
            watcher.finish(end, type, qfloats.shadow.marked(values.result(type, returned)), this);
        } catch (Fault fault) {
            throw judge(fault);
        } catch (Exit exit) {
            throw Difference.at(here(), "the candidate exits, and the input does not");
        }
    }

    @Override
    public MarkedBytes peek(int address, int size) {
        MarkedBytes contents = new MarkedBytes(memory.peek(address, size));
        System.arraycopy(qfloats.shadow.load(address, size), 0, contents.marks(), 0, size);
        return contents;
    }

    @Override
    public void disturb(ByteSet written) {
        epoch++;
        for (int page : memory.touchedPages()) {
            if (monitor().trial.memory.isExposed(page)) {
                byte[] bytes = memory.peek(page, PAGE_BYTES);
                monitor().trial.memory.disturb(page, epoch, bytes, written);
                memory.poke(page, bytes);
            }
        }
    }

    private void reset(Trial trial) {
        epoch = 0;
        noise = trial.seed();
        memory.map(
                MemoryMap.PROGRAM,
                (1L << Integer.SIZE) - MemoryMap.PROGRAM,
                Permissions.READ_WRITE,
                (page, bytes) -> trial.memory.fillPage(page, epoch, bytes));
        machine.load();
        machine.threads().seed(noise);
        trial.memory.varyVariables((bytes, address) -> memory.poke(address, bytes));
        machine.listen(trial.comparisons.recordsAnything() ? comparisons.into(trial.comparisons) : null);
        memory.map(
                AddressSpace.STACK,
                AddressSpace.STACK_BYTES,
                Permissions.READ_WRITE,
                (page, bytes) -> ByteFill.RANDOM.fill(trial.seed() + page, bytes));
        machine.useVtcm(monitor().vtcm());
        machine.dma().enforce(DmaEngine.Rule.BUT_OVERREADS);
        memory.observe(this::access);
        machine.scrambleRegisters(noise);
        for (int number : namedRegisters(monitor()::inputTouches)) {
            RegisterContents.write(
                    machine.registers(), number, memory.peek(MemoryMap.ofRegister(number), Integer.BYTES));
        }
    }

    /** Puts the registers that the input writes where its run has them, and returns which they are. */
    private List<Integer> publishRegisters() {
        List<Integer> written = namedRegisters(monitor()::inputWrites);
        written.forEach(number ->
                memory.poke(MemoryMap.ofRegister(number), RegisterContents.read(machine.registers(), number)));
        return written;
    }

    private static List<Integer> namedRegisters(IntPredicate byAddress) {
        return IntStream.rangeClosed(RegisterVariables.FIRST, RegisterVariables.LAST)
                .filter(number -> byAddress.test(MemoryMap.ofRegister(number)))
                .boxed()
                .toList();
    }

    private RuntimeException judge(Fault fault) {
        boolean isBeyondUs =
                switch (fault.kind()) {
                    case STEP_LIMIT, MEMORY_LIMIT, UNSUPPORTED -> true;
                    case ILLEGAL_PACKET -> code.packetAt(machine.pc()).isEmpty();
                    default -> false;
                };
        return isBeyondUs
                ? new Undecided(here().where() + ": " + fault.getMessage())
                : Difference.at(here(), "the candidate faults: " + fault.getMessage());
    }

    private void access(AccessType kind, int address, int size, long maskLow, long maskHigh) {
        machine.dma().access(kind, address, size, maskLow, maskHigh);
        CodeLocation place = new CodeLocation.OfAccess(here(), kind, size);
        monitor().touch(place, kind, address, size);
        long enabled = kind.isStore() ? maskLow & changedByUpdate(address, size) : maskLow;
        if (!MemoryMap.isStack(address)) {
            monitor().inMachineCode(place, kind, address, size, () -> locked().isPresent());
        } else if (kind.isStore() && address + size > Machine.STACK_TOP) {
            throw Difference.at(place, "the candidate's " + kind.describe(address, size) + " is in its caller's frame");
        }
        if (kind.isStore()) {
            AccessObserver.forEachRun(size, enabled, maskHigh, (start, count) -> monitor()
                    .write(new AccessLog.Write(place, address, address + start, count)));
        }
    }

    /** A locked store updates a byte or a half by putting the rest of its word back. That writes only what changes. */
    private long changedByUpdate(int address, int size) {
        Event.Ordered part = monitor().upcomingAccess(true, address, size).orElse(null);
        if (part == null || size != Integer.BYTES || part.size() >= size || locked().isEmpty()) {
            return -1;
        }
        PacketInstruction store = locked().get();
        int value = machine.registers()
                .word(store.value(store.form().memory().orElseThrow().value()));
        byte[] old = memory.peek(address, size);
        long changed = 0;
        for (int at = 0; at < size; at++) {
            changed |= part.overlaps(true, address + at, 1) || old[at] != (byte) (value >> (Byte.SIZE * at))
                    ? 1L << at
                    : 0;
        }
        return changed;
    }

    /** The locked load or store of the packet at work. */
    private Optional<PacketInstruction> locked() {
        return code.packetAt(machine.pc()).stream()
                .flatMap(packet -> packet.instructions().stream())
                .filter(each -> each.form().has(Property.ACCESS) && each.form().has(Property.ORDERED))
                .findFirst();
    }

    /** A function that the input leaves to others is played as the input's run played it. */
    private Optional<Routine> standIn(IrModule input, String name) {
        Optional<Routine> unknown = input.function(name)
                .filter(function -> !CLibrary.supplies(function))
                .map(function -> frame -> play(name, Optional.of(function)));
        return unknown.or(() -> machine.library().find(name).map(routine -> frame -> {
            long result = routine.run(frame);
            qfloats.shadow.afterCall(true);
            machine.scrambleCallerSaved(++noise);
            return result;
        }));
    }

    /** Takes the input's declaration, unless the callee is one that a trial made up. */
    private long play(String name, Optional<Function> declared) {
        CodeLocation place = code.placeOfCall(machine.registers().word(Slot.LR));
        if (declared.filter(callee -> !callee.isDeclaration()).isPresent()) {
            throw new Undecided(place.where() + ": the candidate calls " + declared.get() + " and does not define it");
        }
        Attributes extension = declared.map(Function::resultAttributes).orElse(Attributes.NONE);
        Optional<Type.Signature> pure = declared.filter(callee -> CalleeEffects.of(callee) == CalleeEffects.NONE)
                .map(Function::signature)
                .or(() -> monitor().pureCall(name).map(call -> call.detail(Detail.Call.class)
                        .signature()));
        Type.Signature type;
        MachineValues.Passed passed;
        MarkedBytes result;
        if (pure.isPresent()) {
            type = pure.get();
            passed = values.take(type, type.parameters().collect(each -> Attributes.NONE), type);
            result = PureCalls.answer(monitor().trial, name, passed.arguments(), type.result());
        } else {
            Event.Call wanted = monitor().expectCall(place, name);
            type = wanted.passed();
            Attributes stated = wanted.form().result();
            extension = stated.has("signext") || stated.has("zeroext") ? stated : extension;
            passed = values.take(type, wanted.form().arguments(), wanted.form().signature());
            publishRegisters();
            passed.arguments().forEach(qfloats.shadow::marked);
            result = monitor().call(place, name, passed.arguments(), this);
        }
        qfloats.shadow.afterCall(false);
        machine.scrambleCallerSaved(++noise);
        return values.give(passed, type.result(), result, extension, noise);
    }

    private CodeLocation here() {
        return code.placeOf(machine.pc());
    }

    private Monitor monitor() {
        return requireNonNull(monitor);
    }
}
