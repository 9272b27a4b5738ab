package hvx.sim.link;

import hvx.sim.memory.Memory;
import hvx.sim.memory.Permissions;
import hvx.sim.memory.Region;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** A run of an image's memory. Its contents may be shorter than it is: the rest is zero. */
public final class Segment {
    private final Region region;
    private final int permissions;
    private final byte[] contents;

    Segment(int address, int size, int permissions, byte[] contents) {
        this.region = new Region(name(permissions), address, size);
        this.permissions = permissions;
        this.contents = contents;
    }

    public Region region() {
        return region;
    }

    public int permissions() {
        return permissions;
    }

    public boolean isCode() {
        return (permissions & Permissions.EXECUTE) != 0;
    }

    /** The word that the segment starts with at this address; zero past its contents. */
    public int wordAt(int address) {
        int offset = address - region.start();
        return offset > contents.length - Integer.BYTES
                ? 0
                : ByteBuffer.wrap(contents).order(ByteOrder.LITTLE_ENDIAN).getInt(offset);
    }

    void copyTo(int pageAddress, byte[] page) {
        long offset = Integer.toUnsignedLong(pageAddress) - Integer.toUnsignedLong(region.start());
        long from = Math.max(0, offset);
        long to = Math.min(contents.length, offset + Memory.PAGE_BYTES);
        if (from < to) {
            System.arraycopy(contents, (int) from, page, (int) (from - offset), (int) (to - from));
        }
    }

    private static String name(int permissions) {
        if ((permissions & Permissions.EXECUTE) != 0) {
            return "the code";
        }
        return (permissions & Permissions.WRITE) != 0 ? "the data" : "the read-only data";
    }
}
