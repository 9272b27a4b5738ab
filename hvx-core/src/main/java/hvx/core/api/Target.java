package hvx.core.api;

/** The machine that code is meant for: its version, and the bytes in a vector (64 or 128). */
public record Target(Cpu cpu, int vectorBytes) {
    public static final Target DEFAULT = new Target(Cpu.V68, 128);

    public Target {
        if (vectorBytes != 64 && vectorBytes != 128) {
            throw new IllegalArgumentException("a vector has 64 or 128 bytes, not " + vectorBytes);
        }
    }
}
