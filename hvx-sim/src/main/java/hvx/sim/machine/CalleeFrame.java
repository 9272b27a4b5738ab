package hvx.sim.machine;

import hvx.sim.engine.Registers;
import hvx.sim.engine.Slots;
import hvx.sim.memory.Memory;
import hvx.sim.runtime.Frame;

/** Takes a guest's arguments for a routine of the host's. */
final class CalleeFrame implements Frame {
    private final Registers registers;
    private final Memory memory;
    private final boolean unnamedOnStack;
    private final ArgumentPlaces places = new ArgumentPlaces();

    CalleeFrame(Registers registers, Memory memory, boolean unnamedOnStack) {
        this.registers = registers;
        this.memory = memory;
        this.unnamedOnStack = unnamedOnStack;
    }

    @Override
    public int word() {
        int register = places.scalar(1);
        return register == ArgumentPlaces.ON_STACK ? (int) fromStack(Integer.BYTES) : registers.word(register);
    }

    @Override
    public long pair() {
        int register = places.scalar(2);
        return register == ArgumentPlaces.ON_STACK ? fromStack(Long.BYTES) : registers.pair(register);
    }

    @Override
    public byte[] vectors(int count) {
        int size = registers.vectorBytes();
        int first = places.vector(count);
        if (first == ArgumentPlaces.ON_STACK) {
            return memory.read(registers.word(Slots.SP) + places.stack(count * size, size), count * size);
        }
        byte[] bytes = new byte[count * size];
        for (int index = 0; index < count; index++) {
            System.arraycopy(registers.vector(first + index).array(), 0, bytes, index * size, size);
        }
        return bytes;
    }

    @Override
    public void beginUnnamed() {
        if (unnamedOnStack) {
            places.closeRegisters();
        }
    }

    private long fromStack(int size) {
        return memory.load(registers.word(Slots.SP) + places.stack(size, size), size);
    }
}
