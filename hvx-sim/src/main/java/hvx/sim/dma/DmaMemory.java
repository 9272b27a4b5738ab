package hvx.sim.dma;

import hvx.sim.memory.AccessType;
import hvx.sim.memory.LittleEndian;
import hvx.sim.memory.Memory;

/** Memory as the DMA engine sees it. A number has at most four bytes. */
public interface DmaMemory {
    int load(int address, int size);

    void store(int address, int size, int value);

    void copy(int from, int to, int size);

    /** The memory of machine code. */
    record Simulated(Memory memory) implements DmaMemory {
        @Override
        public int load(int address, int size) {
            return (int) LittleEndian.get(read(address, size), 0, size);
        }

        @Override
        public void store(int address, int size, int value) {
            memory.write(AccessType.DMA_STORE, address, LittleEndian.of(value, size), 0, size);
        }

        @Override
        public void copy(int from, int to, int size) {
            memory.write(AccessType.DMA_STORE, to, read(from, size), 0, size);
        }

        private byte[] read(int address, int size) {
            byte[] bytes = new byte[size];
            memory.read(AccessType.DMA_LOAD, address, bytes, 0, size);
            return bytes;
        }
    }
}
