package hvx.sim.interpreter.access;

import hvx.core.abi.Abi;
import hvx.core.ir.Attributes;
import hvx.core.ir.Detail;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Layout;
import hvx.core.ir.Type;
import hvx.sim.interpreter.state.AccessSite;
import hvx.sim.interpreter.state.Activation;
import hvx.sim.interpreter.state.Environment;
import hvx.sim.interpreter.value.Cell;
import hvx.sim.interpreter.value.CellOperation;
import hvx.sim.interpreter.value.Halt;
import hvx.sim.interpreter.value.MarkedBytes;
import hvx.sim.memory.AccessType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Passes and reads unnamed arguments. A {@code va_list} is a pointer to the next one on the stack. Under musl that comes
 * third, after a pointer to the next in registers and one to the end of those.
 */
public record VariadicLists(Activation frame, Instruction instruction, CellOperation node) {
    private static final int WORD = Integer.BYTES;

    public Optional<Runnable> decodeIntrinsic() {
        return Optional.ofNullable(
                switch (node.intrinsic()) {
                    case VA_START -> start();
                    case VA_COPY -> copy();
                    case VA_END -> () -> {};
                    default -> null;
                });
    }

    /** Puts the unnamed arguments of a call on the stack, and returns where. */
    public int pass(Function callee) {
        UnnamedArguments layout = new UnnamedArguments(callee, abiOf(callee));
        List<Attributes> attributes =
                instruction.detail(Detail.Call.class).arguments().castToList();
        List<Integer> offsets = new ArrayList<>();
        for (int index = callee.arguments().size(); index < attributes.size(); index++) {
            Type type = node.operand(index).type();
            offsets.add(layout.place(type, attributes.get(index))
                    .orElseThrow(() -> Halt.unsupported("an unnamed argument of type " + type)));
        }
        int area = frame.execution.allocate(layout.end(), UnnamedArguments.STACK);
        Environment environment = frame.execution.environment();
        for (int index = callee.arguments().size(); index < attributes.size(); index++) {
            Optional<Type> copied = attributes.get(index).byValue();
            MarkedBytes bytes = copied.isEmpty()
                    ? node.operand(index).contents()
                    : new MarkedBytes(MarkedBytes.sizeOf(copied.get()));
            if (copied.isPresent()) {
                environment.read(site(AccessType.BULK_LOAD), node.operand(index).address(), bytes, 0, bytes.size());
            }
            environment.write(site(AccessType.BULK_STORE), area + offsets.remove(0), bytes, 0, bytes.size());
        }
        return area;
    }

    /** The instruction {@code va_arg}. */
    public Runnable next() {
        Cell value = node.result();
        int alignment = Math.max(WORD, Math.min(Long.BYTES, Layout.alignment(value.type())));
        int size = (value.shape.bytes + WORD - 1) & -WORD;
        MarkedBytes bytes = new MarkedBytes(value.shape.bytes);
        return () -> {
            int list = node.operand(0).address();
            int place = (loadPointer(list) + alignment - 1) & -alignment;
            if (usesMusl() && Integer.compareUnsigned(place + size, loadPointer(list + WORD)) > 0) {
                place = (loadPointer(list + 2 * WORD) + alignment - 1) & -alignment;
                storePointer(list + 2 * WORD, place + size);
            }
            storePointer(list, place + size);
            frame.execution.environment().read(site(AccessType.LOAD), place, bytes, 0, bytes.size());
            value.unpack(bytes);
        };
    }

    private Runnable start() {
        Function function = instruction.block().function();
        UnnamedArguments layout = new UnnamedArguments(function, abiOf(function));
        return () -> {
            int list = node.operand(0).address();
            if (usesMusl()) {
                storePointer(list, frame.unnamedArguments + layout.firstRegister());
                storePointer(list + WORD, frame.unnamedArguments + UnnamedArguments.REGISTERS_END);
            }
            storePointer(list + (usesMusl() ? 2 * WORD : 0), frame.unnamedArguments + layout.firstOnStack());
        };
    }

    private Runnable copy() {
        MarkedBytes list = new MarkedBytes(usesMusl() ? 3 * WORD : WORD);
        return () -> {
            Environment environment = frame.execution.environment();
            environment.read(site(AccessType.BULK_LOAD), node.operand(1).address(), list, 0, list.size());
            environment.write(site(AccessType.BULK_STORE), node.operand(0).address(), list, 0, list.size());
        };
    }

    private int loadPointer(int address) {
        Cell pointer = frame.blank(Type.PTR);
        MarkedBytes bytes = new MarkedBytes(WORD);
        MemoryPort.requireAligned(address, WORD);
        frame.execution.environment().read(site(AccessType.LOAD), address, bytes, 0, WORD);
        pointer.unpack(bytes);
        return pointer.address();
    }

    private void storePointer(int address, int pointer) {
        MemoryPort.requireAligned(address, WORD);
        frame.execution.environment().write(site(AccessType.STORE), address, MarkedBytes.of(pointer, WORD), 0, WORD);
    }

    private AccessSite site(AccessType kind) {
        return new AccessSite(instruction, kind, false);
    }

    private boolean usesMusl() {
        return instruction.block().function().module().usesMusl();
    }

    private Abi abiOf(Function function) {
        return Abi.of(function, frame.execution.options.target());
    }
}
