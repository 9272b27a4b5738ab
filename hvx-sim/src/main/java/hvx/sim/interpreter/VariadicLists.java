package hvx.sim.interpreter;

import hvx.core.abi.Abi;
import hvx.core.ir.Attributes;
import hvx.core.ir.Detail;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Layout;
import hvx.core.ir.Type;
import hvx.sim.memory.Access;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Passes and reads unnamed arguments. A {@code va_list} is a pointer to the next one on the stack. Under musl that comes
 * third, after a pointer to the next in registers and one to the end of those.
 */
record VariadicLists(Frame frame, Instruction instruction, Node node) {
    private static final int WORD = Integer.BYTES;

    Optional<Runnable> decodeIntrinsic() {
        return Optional.ofNullable(
                switch (node.name()) {
                    case "va_start" -> start();
                    case "va_copy" -> copy();
                    case "va_end" -> () -> {};
                    default -> null;
                });
    }

    /** Puts the unnamed arguments of a call on the stack, and returns where. */
    int pass(Function callee) {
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
            Contents bytes =
                    copied.isEmpty() ? node.operand(index).contents() : new Contents(Contents.sizeOf(copied.get()));
            if (copied.isPresent()) {
                environment.read(site(Access.BULK_LOAD), node.operand(index).address(), bytes, 0, bytes.size());
            }
            environment.write(site(Access.BULK_STORE), area + offsets.remove(0), bytes, 0, bytes.size());
        }
        return area;
    }

    /** The instruction {@code va_arg}. */
    Runnable next() {
        Cell value = node.result();
        int alignment = Math.max(WORD, Math.min(Long.BYTES, Layout.alignment(value.type())));
        int size = (value.shape.bytes + WORD - 1) & -WORD;
        Contents bytes = new Contents(value.shape.bytes);
        return () -> {
            int list = node.operand(0).address();
            int place = (loadPointer(list) + alignment - 1) & -alignment;
            if (usesMusl() && Integer.compareUnsigned(place + size, loadPointer(list + WORD)) > 0) {
                place = (loadPointer(list + 2 * WORD) + alignment - 1) & -alignment;
                storePointer(list + 2 * WORD, place + size);
            }
            storePointer(list, place + size);
            frame.execution.environment().read(site(Access.LOAD), place, bytes, 0, bytes.size());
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
        Contents list = new Contents(usesMusl() ? 3 * WORD : WORD);
        return () -> {
            Environment environment = frame.execution.environment();
            environment.read(site(Access.BULK_LOAD), node.operand(1).address(), list, 0, list.size());
            environment.write(site(Access.BULK_STORE), node.operand(0).address(), list, 0, list.size());
        };
    }

    private int loadPointer(int address) {
        Cell pointer = frame.blank(Type.PTR);
        Contents bytes = new Contents(WORD);
        Port.requireAligned(address, WORD);
        frame.execution.environment().read(site(Access.LOAD), address, bytes, 0, WORD);
        pointer.unpack(bytes);
        return pointer.address();
    }

    private void storePointer(int address, int pointer) {
        Port.requireAligned(address, WORD);
        frame.execution.environment().write(site(Access.STORE), address, Contents.of(pointer, WORD), 0, WORD);
    }

    private Site site(Access kind) {
        return new Site(instruction, kind, false);
    }

    private boolean usesMusl() {
        return instruction.block().function().module().usesMusl();
    }

    private Abi abiOf(Function function) {
        return Abi.of(function, frame.interpreter.target);
    }
}
