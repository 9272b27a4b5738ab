package hvx.core.api;

/**
 * The machine that code is meant for.
 *
 * @param cpu the version of the processor, which the scalar instructions and the packet rules follow
 * @param vectorBytes the bytes in a vector: 64 or 128
 * @param hvx the version of the vector instructions that may be used, which is no newer than the processor
 */
public record Target(Cpu cpu, int vectorBytes, Cpu hvx) {
    public static final Target DEFAULT = new Target(Cpu.V68, 128);

    public Target {
        if (vectorBytes != 64 && vectorBytes != 128) {
            throw new IllegalArgumentException("a vector has 64 or 128 bytes, not " + vectorBytes);
        } else if (!cpu.isAtLeast(hvx)) {
            throw new IllegalArgumentException("a " + cpu + " processor has no HVX " + hvx);
        }
    }

    /** With all the vector instructions that the processor has. */
    public Target(Cpu cpu, int vectorBytes) {
        this(cpu, vectorBytes, cpu);
    }

    /** The same, with no vector instructions newer than these. */
    public Target withHvxAtMost(Cpu newest) {
        return newest.isAtLeast(hvx) ? this : new Target(cpu, vectorBytes, newest);
    }
}
