package hvx.sim.api;

import hvx.sim.memory.Memory;
import hvx.sim.memory.Region;

/** Bytes in a simulator's memory. As an argument it stands for its address. */
public final class Buffer {
    /** As an argument, a structure with a buffer's bytes that is passed by value. */
    public record ByValue(Buffer buffer, int alignment) {}

    private final Memory memory;
    private final Region region;

    Buffer(Memory memory, Region region) {
        this.memory = memory;
        this.region = region;
    }

    public int address() {
        return region.start();
    }

    public int size() {
        return region.size();
    }

    /** A copy of what it holds now. */
    public byte[] bytes() {
        return memory.peek(address(), size());
    }

    /** Replaces its first bytes. */
    public void write(byte[] bytes) {
        if (bytes.length > size()) {
            throw new IllegalArgumentException(bytes.length + " bytes do not fit in " + this);
        }
        memory.poke(address(), bytes);
    }

    @Override
    public String toString() {
        return "%s (%d bytes at 0x%08x)".formatted(region.name(), size(), address());
    }
}
