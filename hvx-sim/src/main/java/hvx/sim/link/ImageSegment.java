package hvx.sim.link;

import static java.util.Objects.requireNonNullElse;

import hvx.core.elf.Segment;
import hvx.sim.memory.Permissions;
import hvx.sim.memory.Region;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** A run of an image's memory. It is zero but for some pieces, so padding takes no room. */
public final class ImageSegment {
    private final Region region;
    private final int permissions;

    /** By their distance from the start. None overlap. */
    private final NavigableMap<Long, byte[]> pieces;

    ImageSegment(int address, int size, int permissions, byte[] contents) {
        this(address, size, permissions, new TreeMap<>(Map.of(0L, contents)));
    }

    ImageSegment(int address, int size, int permissions, NavigableMap<Long, byte[]> pieces) {
        this.region = new Region(name(permissions), address, size);
        this.permissions = permissions;
        this.pieces = pieces;
    }

    /** A segment of a linked file, moved up by so many bytes. */
    static ImageSegment of(Segment segment, int bias) {
        int permissions = (segment.isReadable() ? Permissions.READ : 0)
                | (segment.isWritable() ? Permissions.READ_WRITE : 0)
                | (segment.isExecutable() ? Permissions.EXECUTE : 0);
        return new ImageSegment(bias + segment.address(), segment.memorySize(), permissions, segment.contents());
    }

    public Region region() {
        return region;
    }

    int permissions() {
        return permissions;
    }

    public boolean isCode() {
        return (permissions & Permissions.EXECUTE) != 0;
    }

    public boolean isWritable() {
        return (permissions & Permissions.WRITE) != 0;
    }

    /** The word that the segment starts with at this address; zero past its contents. */
    public int wordAt(int address) {
        byte[] word = new byte[Integer.BYTES];
        copyTo(address, word);
        return ByteBuffer.wrap(word).order(ByteOrder.LITTLE_ENDIAN).getInt();
    }

    void copyTo(int address, byte[] target) {
        long offset = Integer.toUnsignedLong(address) - Integer.toUnsignedLong(region.start());
        long first = requireNonNullElse(pieces.floorKey(offset), offset);
        pieces.subMap(first, offset + target.length).forEach((start, piece) -> {
            long from = Math.max(start, offset);
            long to = Math.min(start + piece.length, offset + target.length);
            if (from < to) {
                System.arraycopy(piece, (int) (from - start), target, (int) (from - offset), (int) (to - from));
            }
        });
    }

    private static String name(int permissions) {
        if ((permissions & Permissions.EXECUTE) != 0) {
            return "the code";
        }
        return (permissions & Permissions.WRITE) != 0 ? "the data" : "the read-only data";
    }
}
