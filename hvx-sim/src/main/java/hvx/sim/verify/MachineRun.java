package hvx.sim.verify;

import static hvx.sim.memory.Memory.PAGE_BYTES;
import static java.util.Objects.requireNonNull;

import hvx.core.abi.Abi;
import hvx.core.api.Target;
import hvx.core.ir.Argument;
import hvx.core.ir.Attributes;
import hvx.core.ir.Function;
import hvx.core.ir.IrModule;
import hvx.core.ir.Type;
import hvx.sim.engine.Slots;
import hvx.sim.interpreter.ByteSet;
import hvx.sim.interpreter.CLibrary;
import hvx.sim.interpreter.Contents;
import hvx.sim.link.Image;
import hvx.sim.machine.Machine;
import hvx.sim.machine.Returned;
import hvx.sim.machine.Surroundings;
import hvx.sim.memory.Access;
import hvx.sim.memory.AccessObserver;
import hvx.sim.memory.AddressSpace;
import hvx.sim.memory.Fault;
import hvx.sim.memory.Memory;
import hvx.sim.memory.Permissions;
import hvx.sim.runtime.Exit;
import hvx.sim.runtime.Routine;
import hvx.sim.verify.feedback.MachineComparisons;
import java.util.Optional;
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
        image.imports().forEach(symbol -> standIn(input, symbol.name())
                .ifPresent(routine -> machine.supply(symbol.name(), routine)));
    }

    void run(Function function, int entry, Monitor watcher, long packetLimit) {
        monitor = watcher;
        reset(watcher.trial);
        qfloats.reset();
        if (watcher.followsQfloat(qfloats::steeredBy)) {
            machine.listen(qfloats);
        }
        machine.limitPackets(packetLimit);
        try {
            Returned returned = machine.call(entry, values.arguments(function, watcher.trial.arguments(), noise));
            Place end = code.placeOf(machine.pc());
            if (!returned.clobbered().isEmpty()) {
                throw Difference.at(end, "the candidate does not preserve " + String.join(", ", returned.clobbered()));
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
    public Contents peek(int address, int size) {
        Contents contents = new Contents(memory.peek(address, size));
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
        trial.memory.varyVariables((bytes, address) -> memory.poke(address, bytes));
        machine.listen(trial.comparisons.map(comparisons::into).orElse(null));
        memory.map(
                AddressSpace.STACK,
                AddressSpace.STACK_BYTES,
                Permissions.READ_WRITE,
                (page, bytes) -> Fill.RANDOM.fill(trial.seed() + page, bytes));
        memory.observe(this::access);
        machine.scrambleRegisters(noise);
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

    private void access(Access kind, int address, int size, long maskLow, long maskHigh) {
        Place place = here();
        monitor().touch(place, kind, address, size);
        if (!MemoryMap.isStack(address)) {
            monitor().perhapsOrdered(place, kind, address, size);
        } else if (kind.isStore() && address + size > Machine.STACK_TOP) {
            throw Difference.at(place, "the candidate's " + kind.describe(address, size) + " is in its caller's frame");
        }
        if (kind.isStore()) {
            noteWrites(place, address, size, maskLow, maskHigh);
        }
    }

    /** One write for each run of enabled bytes. */
    private void noteWrites(Place place, int address, int size, long maskLow, long maskHigh) {
        if ((maskLow & maskHigh) == -1) {
            monitor().write(new Activity.Write(place, address, address, size));
            return;
        }
        int start = 0;
        for (int offset = 0; offset <= size; offset++) {
            if (offset == size || !AccessObserver.enables(maskLow, maskHigh, offset)) {
                if (start < offset) {
                    monitor().write(new Activity.Write(place, address, address + start, offset - start));
                }
                start = offset + 1;
            }
        }
    }

    /** A function that the input leaves to others is played as the input's run played it. */
    private Optional<Routine> standIn(IrModule input, String name) {
        Optional<Routine> unknown = input.function(name)
                .filter(function -> !CLibrary.supplies(function))
                .map(function -> frame -> play(function));
        return unknown.or(() -> machine.library().find(name).map(routine -> frame -> {
            long result = routine.run(frame);
            qfloats.shadow.afterCall(true);
            machine.scrambleCallerSaved(++noise);
            return result;
        }));
    }

    private long play(Function callee) {
        Place place = code.placeOf(machine.registers().word(Slots.LR));
        Type.Signature type = callee.signature();
        Attributes extension = callee.resultAttributes();
        MachineValues.Passed passed;
        Contents result;
        if (!callee.isDeclaration()) {
            throw new Undecided(place.where() + ": the candidate calls " + callee + " and does not define it");
        } else if (CalleeEffects.of(callee) == CalleeEffects.NONE) {
            passed = values.take(type, callee.arguments().collect(Argument::attributes), type);
            result = PureCalls.answer(monitor().trial, callee.name(), passed.arguments(), type.result());
        } else {
            Event.Call wanted = monitor().expectCall(place, callee.name());
            type = wanted.passed();
            Attributes stated = wanted.form().result();
            extension = stated.has("signext") || stated.has("zeroext") ? stated : extension;
            passed = values.take(type, wanted.form().arguments(), wanted.form().signature());
            passed.arguments().forEach(qfloats.shadow::marked);
            result = monitor().call(place, callee.name(), passed.arguments(), this);
        }
        qfloats.shadow.afterCall(false);
        machine.scrambleCallerSaved(++noise);
        return values.give(passed, type.result(), result, extension, noise);
    }

    private Place here() {
        return code.placeOf(machine.pc());
    }

    private Monitor monitor() {
        return requireNonNull(monitor);
    }
}
