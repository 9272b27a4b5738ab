package hvx.sim.memory;

/** A range of addresses, with the name that messages give it, such as "buffer out". */
public record Region(String name, int start, int size) {
    public static final Region STACK = new Region("the stack", AddressSpace.STACK, AddressSpace.STACK_BYTES);

    public int end() {
        return start + size;
    }

    public boolean contains(int address) {
        return Integer.compareUnsigned(address - start, size) < 0;
    }

    public boolean overlaps(int address, int bytes) {
        return size != 0 && bytes != 0 && (contains(address) || Integer.compareUnsigned(start - address, bytes) < 0);
    }

    /** Zero for an address inside, and 1 for the bytes on either side. */
    public long distanceTo(int address) {
        long offset = offsetOf(address);
        return offset < 0 ? -offset : Math.max(0, offset - Integer.toUnsignedLong(size) + 1);
    }

    /** Such as "3 bytes after the end of buffer out (256 bytes at 0x20001005)". */
    public String locate(int address) {
        long offset = offsetOf(address);
        long beyond = offset - Integer.toUnsignedLong(size);
        String where;
        if (offset < 0) {
            where = bytes(-offset) + " before";
        } else if (beyond < 0) {
            where = "at offset " + offset + " in";
        } else {
            where = beyond == 0 ? "the first byte after" : bytes(beyond) + " past the end of";
        }
        return "%s %s (%s at 0x%08x)".formatted(where, name, bytes(Integer.toUnsignedLong(size)), start);
    }

    private long offsetOf(int address) {
        return Integer.toUnsignedLong(address) - Integer.toUnsignedLong(start);
    }

    private static String bytes(long count) {
        return count == 1 ? "1 byte" : count + " bytes";
    }
}
