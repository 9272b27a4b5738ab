package hvx.sim.machine;

import hvx.core.abi.ArgumentPlaces;
import hvx.sim.memory.Memory;
import hvx.sim.runtime.RoutineFrame;
import hvx.sim.state.RegisterFile;
import hvx.sim.state.Slot;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** Takes a guest's arguments for a routine of the host's. */
public final class CalleeFrame implements RoutineFrame {
    private final RegisterFile registers;
    private final Memory memory;
    private final boolean unnamedOnStack;
    private final ArgumentPlaces places;

    CalleeFrame(RegisterFile registers, Memory memory, boolean unnamedOnStack) {
        this.registers = registers;
        this.memory = memory;
        this.unnamedOnStack = unnamedOnStack;
        this.places = new ArgumentPlaces(registers.vectorBytes());
    }

    @Override
    public int word() {
        OptionalInt register = places.register(Integer.BYTES);
        return register.isEmpty() ? (int) fromStack(Integer.BYTES) : registers.word(register.getAsInt());
    }

    @Override
    public long pair() {
        OptionalInt register = places.register(Long.BYTES);
        return register.isEmpty() ? fromStack(Long.BYTES) : registers.pair(register.getAsInt());
    }

    @Override
    public void beginUnnamed() {
        places.beginUnnamed(unnamedOnStack);
    }

    public void closeScalarRegistersAfter(int parts) {
        places.closeScalarRegistersAfter(parts);
    }

    /** The next argument, as memory would hold it. */
    public byte[] value(ArgumentParts parts) {
        if (parts.split().startsEven()) {
            places.skipOddRegister();
        }
        return parts.join(Stream.generate(() -> part(parts.split().partBytes()))
                .limit(parts.split().count())
                .toList());
    }

    /** The address of the next argument, which is a structure that the caller has copied to the stack. */
    public int copy(int bytes, int alignment) {
        return registers.word(Slot.SP) + places.copy(bytes, alignment);
    }

    private byte[] part(int bytes) {
        OptionalInt first = places.register(bytes);
        if (first.isEmpty()) {
            return memory.read(registers.word(Slot.SP) + places.stack(bytes), bytes);
        }
        return RegisterContents.read(registers, RegisterContents.slotOfPart(first.getAsInt(), bytes), bytes);
    }

    private long fromStack(int size) {
        return memory.load(registers.word(Slot.SP) + places.stack(size), size);
    }
}
