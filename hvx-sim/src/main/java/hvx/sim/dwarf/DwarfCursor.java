package hvx.sim.dwarf;

import static java.nio.charset.StandardCharsets.UTF_8;

import hvx.sim.memory.LittleEndian;
import java.util.function.ObjIntConsumer;

/** A position in part of a section. Reading past the part's end throws {@link DamagedDwarf}. */
final class DwarfCursor {
    private static final long LONG_FORMAT = 0xffffffffL;

    private final byte[] bytes;
    private final int end;
    private int position;

    /** The size of an offset, which is 8 in a unit of 64-bit DWARF. */
    final int offsetBytes;

    DwarfCursor(byte[] bytes) {
        this(bytes, 0, bytes.length, Integer.BYTES);
    }

    private DwarfCursor(byte[] bytes, int position, int end, int offsetBytes) {
        this.bytes = bytes;
        this.position = position;
        this.end = end;
        this.offsetBytes = offsetBytes;
    }

    /** From the start of the section. */
    int position() {
        return position;
    }

    boolean hasMore() {
        return position < end;
    }

    DwarfCursor skip(long count) {
        if (count < 0 || count > end - position) {
            throw new DamagedDwarf();
        }
        position += (int) count;
        return this;
    }

    /** Passes the next bytes, and returns a cursor for them alone. */
    DwarfCursor take(long count) {
        return take(count, offsetBytes);
    }

    private DwarfCursor take(long count, int offsetSize) {
        int start = position;
        return new DwarfCursor(bytes, start, skip(count).position, offsetSize);
    }

    /** Takes what starts with its own length. */
    DwarfCursor unit() {
        long length = number(Integer.BYTES);
        return length == LONG_FORMAT ? take(number(Long.BYTES), Long.BYTES) : take(length, Integer.BYTES);
    }

    /** Reads each unit that is left. A damaged one does not hide those after it. */
    void forEachUnit(ObjIntConsumer<DwarfCursor> withItsOffset) {
        DamagedDwarf.tolerate(() -> {
            while (hasMore()) {
                int start = position;
                DwarfCursor unit = unit();
                DamagedDwarf.tolerate(() -> withItsOffset.accept(unit, start));
            }
        });
    }

    long number(int size) {
        return LittleEndian.get(bytes, skip(size).position - size, size);
    }

    int octet() {
        return (int) number(1);
    }

    int word() {
        return (int) number(Integer.BYTES);
    }

    long offset() {
        return number(offsetBytes);
    }

    /** In LEB128. */
    long unsigned() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            int next = octet();
            value |= (long) (next & 0x7f) << shift;
            if (next < 0x80) {
                return value;
            }
        }
        throw new DamagedDwarf();
    }

    long signed() {
        int start = position;
        long value = unsigned();
        int unused = Math.max(0, Long.SIZE - 7 * (position - start));
        return value << unused >> unused;
    }

    String string() {
        int start = position;
        while (position < end && bytes[position] != 0) {
            position++;
        }
        return new String(bytes, start, skip(1).position - 1 - start, UTF_8);
    }
}
