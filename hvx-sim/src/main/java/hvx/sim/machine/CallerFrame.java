package hvx.sim.machine;

import hvx.core.abi.Abi;
import hvx.core.abi.ArgumentPlaces;
import hvx.sim.memory.AddressSpace;
import hvx.sim.memory.Memory;
import hvx.sim.state.RegisterFile;
import hvx.sim.state.Slot;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalInt;

/** Puts the host's arguments where a guest function expects them. */
final class CallerFrame {
    private final RegisterFile registers;
    private final Abi abi;
    private final ArgumentPlaces places;
    private final Map<Integer, byte[]> onStack = new LinkedHashMap<>();
    private int top;

    private CallerFrame(RegisterFile registers, Abi abi, int top) {
        this.registers = registers;
        this.abi = abi;
        this.places = new ArgumentPlaces(registers.vectorBytes());
        this.top = top;
    }

    /** Also sets the stack pointer, below {@code stackTop}, and the return address. */
    static void build(Arguments arguments, Abi abi, RegisterFile registers, Memory memory, int stackTop) {
        CallerFrame frame = new CallerFrame(registers, abi, stackTop);
        arguments.namedParts().ifPresent(frame.places::closeScalarRegistersAfter);
        arguments.list().forEach(frame::place);
        int stack = (frame.top - frame.places.paddedStackBytes())
                & -Math.max(registers.vectorBytes(), frame.places.stackAlignment());
        frame.onStack.forEach((offset, bytes) -> memory.poke(stack + offset, bytes));
        registers.setWord(Slot.SP, stack);
        registers.setWord(Slot.LR, AddressSpace.HOST);
    }

    private void place(Arguments.Argument argument) {
        byte[] bytes = argument.bytes();
        int size = registers.vectorBytes();
        switch (argument.kind()) {
            case INTEGER, FLOAT -> placePart(bytes);
            case VECTOR -> {
                if (bytes.length != size && bytes.length != 2 * size) {
                    throw new IllegalArgumentException(
                            "a vector argument has %d or %d bytes, not %d".formatted(size, 2 * size, bytes.length));
                }
                placePart(bytes);
            }
            case TYPED -> {
                Arguments.Typed typed = argument.typed().orElseThrow();
                ArgumentParts parts = ArgumentParts.of(typed.type(), typed.abi().orElse(abi));
                if (parts.split().startsEven()) {
                    places.skipOddRegister();
                }
                parts.cut(bytes, typed.filler()).forEach(this::placePart);
            }
            case STRUCTURE -> onStack.put(places.copy(bytes.length, argument.alignment()), bytes);
            case RESULT_ROOM -> {
                top = (top - bytes.length) & -argument.alignment();
                registers.setWord(places.register(Integer.BYTES).orElseThrow(), top);
            }
        }
    }

    private void placePart(byte[] bytes) {
        OptionalInt first = places.register(bytes.length);
        if (first.isEmpty()) {
            onStack.put(places.stack(bytes.length), bytes);
        } else {
            RegisterContents.write(registers, RegisterContents.slotOfPart(first.getAsInt(), bytes.length), bytes);
        }
    }
}
