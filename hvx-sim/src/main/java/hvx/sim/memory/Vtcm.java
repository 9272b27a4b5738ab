package hvx.sim.memory;

import java.util.ArrayList;
import java.util.List;

/** Where the user says that the vector unit's own memory lies. Until then, gathers and scatters work anywhere. */
public final class Vtcm {
    private final List<Region> regions = new ArrayList<>();

    /** Throws {@link IllegalArgumentException} unless the numbers name some bytes of the address space. */
    public static Region range(int address, int bytes) {
        if (bytes == 0 || Integer.toUnsignedLong(address) + Integer.toUnsignedLong(bytes) > 1L << Integer.SIZE) {
            throw new IllegalArgumentException("VTCM must have at least one byte, and end within 4 GiB");
        }
        return new Region("VTCM", address, bytes);
    }

    public void declare(Region region) {
        regions.add(region);
    }

    public boolean contains(int address) {
        for (int i = 0; i < regions.size(); i++) {
            if (regions.get(i).contains(address)) {
                return true;
            }
        }
        return false;
    }

    /** Faults if VTCM is declared, and lacks this byte. */
    public void require(String action, int address) {
        if (!regions.isEmpty() && !contains(address)) {
            throw new Fault(Fault.Kind.BAD_REGION, "%s 0x%08x, outside VTCM".formatted(action, address), address);
        }
    }
}
