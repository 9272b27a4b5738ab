package hvx.sim.interpreter;

import hvx.core.api.Target;
import hvx.core.packet.Packet;
import hvx.sim.dma.DmaEngine;
import hvx.sim.engine.Engine;
import hvx.sim.engine.PacketListener;
import hvx.sim.interpreter.state.AccessSite;
import hvx.sim.interpreter.state.Execution;
import hvx.sim.interpreter.value.Halt;
import hvx.sim.interpreter.value.MarkedBytes;
import hvx.sim.interpreter.value.Marks;
import hvx.sim.link.Image;
import hvx.sim.memory.AccessObserver;
import hvx.sim.memory.AccessType;
import hvx.sim.memory.AddressSpace;
import hvx.sim.memory.Fault;
import hvx.sim.memory.Memory;
import hvx.sim.memory.Permissions;
import hvx.sim.memory.Vtcm;
import hvx.sim.state.Host;
import hvx.sim.state.RegisterFile;
import hvx.sim.state.Slot;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntSupplier;

/** Runs an interpreter's inline assembly on the simulator, and passes each access on to the interpreter's memory. */
final class AssemblyEngine implements Host, AccessObserver, PacketListener {
    /** Above all that interpreted code can reach. */
    private static final int CODE = 0xF800_0000;

    final RegisterFile registers;

    private final Execution execution;
    private final Memory memory = new Memory();
    private final Engine engine;
    private final List<Runnable> stores = new ArrayList<>();
    private int nextCode = CODE;
    private boolean hasPoison;

    AssemblyEngine(Execution execution, Target target) {
        this.execution = execution;
        this.registers = new RegisterFile(target.vectorBytes());
        this.engine = new Engine(registers, memory, target.cpu(), this);
        memory.map(0, Integer.toUnsignedLong(CODE), Permissions.READ_WRITE);
        registers.status.extendQfloat(
                registers.status.extendsQfloat() && execution.options.errors().isEmpty());
        memory.observe(this);
        engine.listen(this);
    }

    /** Where the next statement's code belongs. */
    int freeAddress() {
        return nextCode;
    }

    void load(Image image) {
        image.mapInto(memory);
        nextCode = (image.end() + Memory.CHUNK_BYTES) & -Memory.CHUNK_BYTES;
    }

    /** Runs code that ends by returning, and tells whether poison came into it. */
    boolean run(int entry, boolean takesPoison) {
        hasPoison = takesPoison;
        stores.clear();
        registers.setWord(Slot.LR, AddressSpace.HOST);
        try {
            engine.run(entry, AddressSpace.HOST);
        } catch (Fault fault) {
            throw switch (fault.kind()) {
                case MISALIGNED -> Halt.undefined(String.valueOf(fault.getMessage()));
                case UNMAPPED, OUT_OF_BOUNDS, BAD_REGION, UNSUPPORTED_TRANSFER -> fault;
                default -> Halt.unsupported("inline assembly: " + fault.getMessage());
            };
        } finally {
            if (memory.touchedPages().length > Memory.PAGE_BYTES) {
                memory.map(0, Integer.toUnsignedLong(CODE), Permissions.READ_WRITE);
            }
        }
        return hasPoison;
    }

    @Override
    public void access(AccessType kind, int address, int size, long maskLow, long maskHigh) {
        if (Integer.compareUnsigned(address, CODE) >= 0) {
            throw Halt.unsupported("inline assembly that reaches data of its own");
        }
        AccessSite site = new AccessSite(execution.currentInstruction(), kind, false);
        if (kind.isStore()) {
            execution.environment().touch(site, address, size);
            stores.add(() -> store(site, address, size, maskLow, maskHigh));
            return;
        }
        MarkedBytes loaded = new MarkedBytes(size);
        execution.transfer(site, address, loaded, 0, size);
        memory.poke(address, loaded.bytes());
        for (byte mark : loaded.marks()) {
            hasPoison |= Marks.isPoison(mark);
        }
    }

    private void store(AccessSite site, int address, int size, long maskLow, long maskHigh) {
        MarkedBytes stored = new MarkedBytes(memory.peek(address, size));
        stored.poison(0, hasPoison ? size : 0);
        AccessObserver.forEachRun(
                size,
                maskLow,
                maskHigh,
                (start, count) -> execution.transfer(site, address + start, stored, start, count));
    }

    @Override
    public void after(int address, Packet packet) {
        stores.forEach(Runnable::run);
        stores.clear();
        execution.charge(1);
    }

    @Override
    public DmaEngine dma() {
        return execution.dma;
    }

    @Override
    public Vtcm vtcm() {
        return execution.environment().vtcm();
    }

    @Override
    public void trap(int number) {
        throw Halt.unsupported("inline assembly that traps");
    }

    @Override
    public Optional<IntSupplier> routineAt(int address) {
        return Optional.empty();
    }

    @Override
    public void admit(Packet packet) {}

    @Override
    public boolean isPastCode(int address) {
        return false;
    }
}
