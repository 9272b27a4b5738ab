package hvx.sim.link;

import hvx.core.api.InputException;
import hvx.core.api.Location;
import hvx.sim.memory.Memory;
import java.util.NavigableMap;
import java.util.TreeMap;

/** A segment while the linker fills it. */
final class Area {
    /** The most that linked objects may occupy. */
    static final long LIMIT_BYTES = 256 << 20;

    private final int start;
    private final int permissions;
    private long size;
    private final NavigableMap<Long, byte[]> pieces = new TreeMap<>();

    Area(int start, int permissions) {
        this.start = start;
        this.permissions = permissions;
    }

    /** An area that follows this one, beyond an unmapped page. */
    Area next(int permissions) {
        return new Area((end() + 2 * Memory.PAGE_BYTES - 1) & -Memory.PAGE_BYTES, permissions);
    }

    int start() {
        return start;
    }

    int end() {
        return start + (int) size;
    }

    /** Returns the address of this many new bytes, which are zero until they are written. */
    int reserve(int bytes, int alignment, String file) {
        long boundary = Math.max(1, Integer.toUnsignedLong(alignment));
        long padding = Math.floorMod(-Integer.toUnsignedLong(end()), boundary);
        int address = end() + (int) padding;
        size += padding + Integer.toUnsignedLong(bytes);
        if (size > LIMIT_BYTES) {
            throw tooLarge(file);
        }
        return address;
    }

    static InputException tooLarge(String file) {
        return new InputException(
                Location.of(file), "code and data exceed the limit of " + (LIMIT_BYTES >> 20) + " MiB");
    }

    void write(int address, byte[] bytes) {
        if (bytes.length > 0) {
            pieces.put((long) (address - start), bytes);
        }
    }

    ImageSegment segment() {
        return new ImageSegment(start, (int) size, permissions, pieces);
    }
}
