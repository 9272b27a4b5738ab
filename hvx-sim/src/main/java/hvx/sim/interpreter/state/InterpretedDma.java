package hvx.sim.interpreter.state;

import hvx.sim.dma.DmaMemory;
import hvx.sim.interpreter.value.Halt;
import hvx.sim.interpreter.value.MarkedBytes;
import hvx.sim.interpreter.value.Marks;
import hvx.sim.memory.AccessType;

/** The DMA engine's way to an interpreter's memory. Its accesses belong to the instruction at work. */
record InterpretedDma(Execution execution) implements DmaMemory {

    @Override
    public int load(int address, int size) {
        MarkedBytes bytes = read(address, size);
        for (byte mark : bytes.marks()) {
            if (Marks.isPoison(mark)) {
                throw Halt.undefined("a DMA descriptor holds poison");
            }
        }
        return (int) bytes.number(0, size);
    }

    @Override
    public void store(int address, int size, int value) {
        write(address, MarkedBytes.of(value, size));
    }

    @Override
    public void copy(int from, int to, int size) {
        execution.charge(1);
        execution.chargeForBytes(size);
        write(to, read(from, size));
    }

    private MarkedBytes read(int address, int size) {
        MarkedBytes bytes = new MarkedBytes(size);
        execution.environment().read(site(AccessType.DMA_LOAD), address, bytes, 0, size);
        return bytes;
    }

    private void write(int address, MarkedBytes bytes) {
        execution.environment().write(site(AccessType.DMA_STORE), address, bytes, 0, bytes.size());
    }

    private AccessSite site(AccessType kind) {
        return new AccessSite(execution.currentInstruction(), kind, false);
    }
}
