package hvx.sim.machine;

import hvx.sim.engine.Registers;
import hvx.sim.engine.Slots;
import hvx.sim.memory.AddressSpace;
import hvx.sim.memory.Memory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.LinkedHashMap;
import java.util.Map;

/** Puts the host's arguments where a guest function expects them. */
final class CallerFrame {
    private final Registers registers;
    private final ArgumentPlaces places = new ArgumentPlaces();
    private final Map<Integer, byte[]> onStack = new LinkedHashMap<>();

    private CallerFrame(Registers registers) {
        this.registers = registers;
    }

    /** Also sets the stack pointer, below {@code stackTop}, and the return address. */
    static void build(Arguments arguments, Registers registers, Memory memory, int stackTop) {
        CallerFrame frame = new CallerFrame(registers);
        arguments.list().forEach(frame::place);
        int stack = (stackTop - frame.places.stackBytes()) & -registers.vectorBytes();
        frame.onStack.forEach((offset, bytes) -> memory.poke(stack + offset, bytes));
        registers.setWord(Slots.SP, stack);
        registers.setWord(Slots.LR, AddressSpace.HOST);
    }

    private void place(Arguments.Argument argument) {
        byte[] bytes = argument.bytes();
        switch (argument.kind()) {
            case INTEGER, FLOAT -> placeScalar(bytes);
            case VECTOR -> placeVector(bytes);
            case STRUCTURE -> onStack.put(places.stack(bytes.length, argument.alignment()), bytes);
        }
    }

    private void placeScalar(byte[] bytes) {
        int count = bytes.length / Integer.BYTES;
        int first = places.scalar(count);
        if (first == ArgumentPlaces.ON_STACK) {
            onStack.put(places.stack(bytes.length, bytes.length), bytes);
            return;
        }
        ByteBuffer words = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        for (int i = 0; i < count; i++) {
            registers.setWord(first + i, words.getInt());
        }
    }

    private void placeVector(byte[] bytes) {
        int size = registers.vectorBytes();
        if (bytes.length != size && bytes.length != 2 * size) {
            throw new IllegalArgumentException(
                    "a vector argument has %d or %d bytes, not %d".formatted(size, 2 * size, bytes.length));
        }
        int first = places.vector(bytes.length / size);
        if (first == ArgumentPlaces.ON_STACK) {
            onStack.put(places.stack(bytes.length, size), bytes);
            return;
        }
        for (int i = 0; i < bytes.length / size; i++) {
            System.arraycopy(bytes, i * size, registers.vector(first + i).array(), 0, size);
        }
    }
}
