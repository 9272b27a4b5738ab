package hvx.sim.interpreter.access;

import hvx.core.ir.Detail;
import hvx.core.ir.Flag;
import hvx.core.ir.Instruction;
import hvx.core.ir.Layout;
import hvx.core.ir.Type;
import hvx.sim.interpreter.compute.Floats;
import hvx.sim.interpreter.compute.Integers;
import hvx.sim.interpreter.compute.Promises;
import hvx.sim.interpreter.state.AccessSite;
import hvx.sim.interpreter.state.Activation;
import hvx.sim.interpreter.value.Cell;
import hvx.sim.interpreter.value.CellOperation;
import hvx.sim.interpreter.value.Halt;
import hvx.sim.interpreter.value.MarkedBytes;
import java.util.Arrays;
import java.util.Optional;

/** The instructions that reach memory without a call: allocas, loads, stores and atomics. */
public final class PlainAccesses {

    private final Activation frame;
    private final Instruction instruction;
    private final CellOperation node;

    public PlainAccesses(Activation frame, Instruction instruction, CellOperation node) {
        this.frame = frame;
        this.instruction = instruction;
        this.node = node;
    }

    public Runnable decode() {
        return switch (instruction.opcode()) {
            case ALLOCA -> allocate();
            case LOAD -> inOrder(load(node.result()), Promises.of(instruction, node.result()));
            case STORE -> releasing(store(node.operand(0), 1));
            case FENCE -> releasing(() -> {});
            case ATOMICRMW -> releasing(update());
            case CMPXCHG -> releasing(compareAndExchange());
            default -> throw Halt.unsupported(instruction.opcode());
        };
    }

    private Runnable allocate() {
        Detail.Allocation allocation = instruction.detail(Detail.Allocation.class);
        long size = Layout.allocationSize(allocation.allocated());
        return () -> {
            long count = node.operands().isEmpty() ? 1 : node.operand(0).decisive(0, "an alloca's count");
            int address = frame.execution.allocate(size * count, allocation.alignment());
            node.result().set(0, Integer.toUnsignedLong(address), false);
        };
    }

    private Runnable load(Cell value) {
        MarkedBytes bytes = new MarkedBytes(value.shape.bytes);
        Runnable read = transfer(value.type(), bytes, 0, false);
        return () -> {
            read.run();
            value.unpack(bytes);
        };
    }

    private Runnable store(Cell value, int pointer) {
        MarkedBytes bytes = new MarkedBytes(value.shape.bytes);
        Runnable write = transfer(value.type(), bytes, pointer, true);
        return () -> {
            value.pack(bytes);
            write.run();
        };
    }

    private Runnable transfer(Type type, MarkedBytes bytes, int pointer, boolean stores) {
        Detail.Memory memory = instruction.detail(Detail.Memory.class);
        boolean ordered = instruction.has(Flag.VOLATILE) || !memory.ordering().isEmpty();
        AccessSite site = new AccessSite(
                instruction, MemoryPort.kind(type, memory.alignment(), frame.vectorBytes, stores), ordered);
        MemoryPort port = new MemoryPort(frame, site, instruction.operand(pointer));
        int alignment = MemoryPort.promisedAlignment(type, memory.alignment(), frame.vectorBytes);
        Cell address = node.operand(pointer);
        return () -> {
            MemoryPort.requireAligned(address.address(), alignment);
            port.transfer(address.address(), bytes, 0, bytes.size());
        };
    }

    private Runnable update() {
        Detail.Update operation = instruction.detail(Detail.Memory.class).update();
        Cell old = node.result();
        Cell updated = new Cell(old.shape);

        Optional<Runnable> compute =
                switch (operation) {
                    case XCHG -> Optional.of(() -> updated.copyFrom(node.operand(1)));
                    case NAND ->
                        Optional.of(() -> updated.setNumber(
                                0,
                                old.number(0).and(node.operand(1).number(0)).not(),
                                old.hasPoison() || node.operand(1).hasPoison()));
                    default ->
                        operation
                                .operator()
                                .map(operator -> node.derive(operator, updated, old, node.operand(1)))
                                .flatMap(
                                        old.type() instanceof Type.Floating
                                                ? Floats::arithmetic
                                                : Integers::arithmetic);
                };
        return inOrder(
                load(old),
                inOrder(compute.orElseThrow(() -> Halt.unsupported("atomicrmw " + operation)), store(updated, 0)));
    }

    private Runnable compareAndExchange() {
        Cell expected = node.operand(1);
        Cell old = new Cell(expected.shape);
        Runnable load = load(old);
        Runnable store = store(node.operand(2), 0);
        return () -> {
            load.run();
            if (old.hasPoison() || expected.hasPoison()) {
                throw Halt.undefined("cmpxchg compares poison");
            }
            boolean equal = Arrays.equals(old.words, expected.words);
            node.result().copy(0, old, 0, old.shape.words);
            node.result().set(old.shape.words, equal ? 1 : 0, false);
            if (equal) {
                store.run();
            }
        };
    }

    private Runnable releasing(Runnable access) {
        return instruction.detail(Detail.Memory.class).ordering().matches(".*(release|acq_rel|seq_cst).*")
                ? inOrder(() -> frame.execution.environment().fence(instruction), access)
                : access;
    }

    private static Runnable inOrder(Runnable first, Runnable second) {
        return () -> {
            first.run();
            second.run();
        };
    }
}
