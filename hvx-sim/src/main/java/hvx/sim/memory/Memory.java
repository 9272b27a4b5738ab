package hvx.sim.memory;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.io.ByteArrayOutputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Iterator;
import java.util.Map;
import java.util.NavigableMap;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A guest's little-endian address space of 32 bits. Addresses are unsigned and wrap.
 *
 * <p>Host memory comes in chunks of sixteen pages, when the first of them is touched. Two flat tables give the chunks of
 * the pages already known to be readable and writable, so the usual access costs one lookup. An access that faults
 * changes nothing.
 */
public final class Memory {
    public static final int PAGE_SHIFT = 12;
    public static final int PAGE_BYTES = 1 << PAGE_SHIFT;
    /** So large that an unaligned vector seldom spans two. */
    public static final int CHUNK_BYTES = 16 * PAGE_BYTES;

    /** The most memory that a guest may touch, counted in chunks. Mapping more is free. */
    public static final long LIMIT_BYTES = 1L << 30;

    private static final int OFFSET_MASK = PAGE_BYTES - 1;
    private static final int CHUNK_MASK = CHUNK_BYTES - 1;
    private static final int CHUNK_PAGES = CHUNK_BYTES / PAGE_BYTES;
    private static final int PAGES = 1 << 20;
    private static final VarHandle SHORTS = MethodHandles.byteArrayViewVarHandle(short[].class, LITTLE_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, LITTLE_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, LITTLE_ENDIAN);

    private final byte[][] readable = new byte[PAGES][];
    private final byte[][] writable = new byte[PAGES][];
    private final NavigableMap<Integer, byte[]> touched = new TreeMap<>();
    private final Mappings mappings = new Mappings();
    private final long limitBytes;
    private int chunks;
    private @Nullable AccessObserver observer;
    private boolean observesVectors;
    private @Nullable IntConsumer onCodeChange;

    public Memory() {
        // In a small heap the guest must reach its limit before the simulator does.
        this(Math.min(LIMIT_BYTES, Runtime.getRuntime().maxMemory() / 2));
    }

    Memory(long limitBytes) {
        this.limitBytes = limitBytes;
    }

    public void observe(@Nullable AccessObserver observer) {
        this.observer = observer;
        this.observesVectors = observer != null && observer.needsVectors();
    }

    /** Whether vector accesses without a mask must come through here. */
    public boolean observesVectors() {
        return observesVectors;
    }

    public @Nullable AccessObserver observer() {
        return observer;
    }

    /** Gives the listener the address of each touched, executable page that is written, unmapped or protected. */
    public void watchCode(IntConsumer listener) {
        onCodeChange = listener;
    }

    /** Maps zeroes on every page that holds a byte of the range, in place of what was there. */
    public void map(int start, long size, int permissions) {
        map(start, size, permissions, PageFiller.ZEROES);
    }

    public void map(int start, long size, int permissions, PageFiller filler) {
        unmap(start, size);
        mappings.add(start >>> PAGE_SHIFT, endPage(start, size), permissions, filler);
    }

    public void unmap(int start, long size) {
        discard(start, size);
        mappings.remove(start >>> PAGE_SHIFT, endPage(start, size));
    }

    /** Returns a range to its first contents, and its pages to the host. */
    public void discard(int start, long size) {
        for (Iterator<Integer> pages = forget(start, size).keySet().iterator(); pages.hasNext(); ) {
            int number = pages.next();
            pages.remove();
            chunks -= chunkAround(number) == null ? 1 : 0;
        }
    }

    /** Changes the permissions of a range, unless part of it is unmapped. */
    public boolean protect(int start, long size, int permissions) {
        if (!allows(start, size, Permissions.NONE)) {
            return false;
        }
        forget(start, size);
        mappings.protect(start >>> PAGE_SHIFT, endPage(start, size), permissions);
        return true;
    }

    /** Whether the whole range is mapped with at least these permissions. */
    public boolean allows(int start, long size, int permissions) {
        return Integer.toUnsignedLong(start) + size <= 1L << 32
                && mappings.allow(start >>> PAGE_SHIFT, endPage(start, size), permissions);
    }

    /** The lowest unmapped range of this size between two page boundaries. */
    public OptionalInt findUnmapped(int from, int to, long size) {
        if (size >= 1L << 32) {
            return OptionalInt.empty();
        }
        OptionalInt page = mappings.findGap(from >>> PAGE_SHIFT, to >>> PAGE_SHIFT, endPage(0, size));
        return page.isPresent() ? OptionalInt.of(page.getAsInt() << PAGE_SHIFT) : page;
    }

    /** The addresses of the pages touched so far, in unsigned order. */
    public int[] touchedPages() {
        return touched.keySet().stream().mapToInt(page -> page << PAGE_SHIFT).toArray();
    }

    /** The live table of chunks by page number, which is null unless such an access may use the page without more ado. */
    public byte[][] knownPages(AccessType kind) {
        return kind.isStore() ? writable : readable;
    }

    /** The chunk that holds all of an access, if its pages are known. No observer sees this. */
    public byte @Nullable [] knownChunk(AccessType kind, int address, int size) {
        return chunkIn(knownPages(kind), address, size);
    }

    /** The same, from one of the {@link #knownPages} tables. */
    public static byte @Nullable [] chunkIn(byte[][] known, int address, int size) {
        byte[] chunk = known[address >>> PAGE_SHIFT];
        return size <= PAGE_BYTES && chunk == known[(address + size - 1) >>> PAGE_SHIFT] ? chunk : null;
    }

    /** Loads 1, 2, 4 or 8 bytes at any alignment, and extends them with zeroes. */
    public long load(int address, int size) {
        notify(AccessType.LOAD, address, size, -1, -1);
        byte[] chunk = readable[address >>> PAGE_SHIFT];
        int offset = address & CHUNK_MASK;
        if (chunk == null || (address & OFFSET_MASK) + size > PAGE_BYTES) {
            return loadByBytes(AccessType.LOAD, address, size);
        }
        return switch (size) {
            case 1 -> Byte.toUnsignedLong(chunk[offset]);
            case 2 -> Short.toUnsignedLong((short) SHORTS.get(chunk, offset));
            case 4 -> Integer.toUnsignedLong((int) INTS.get(chunk, offset));
            default -> (long) LONGS.get(chunk, offset);
        };
    }

    /** Stores the low 1, 2, 4 or 8 bytes of a value at any alignment. */
    public void store(int address, int size, long value) {
        notify(AccessType.STORE, address, size, -1, -1);
        byte[] chunk = writable[address >>> PAGE_SHIFT];
        int offset = address & CHUNK_MASK;
        if (chunk == null || (address & OFFSET_MASK) + size > PAGE_BYTES) {
            storeByBytes(address, size, value);
            return;
        }
        switch (size) {
            case 1 -> chunk[offset] = (byte) value;
            case 2 -> SHORTS.set(chunk, offset, (short) value);
            case 4 -> INTS.set(chunk, offset, (int) value);
            default -> LONGS.set(chunk, offset, value);
        }
    }

    public void read(AccessType kind, int address, byte[] to, int offset, int size) {
        notify(kind, address, size, -1, -1);
        byte[] chunk = knownChunk(AccessType.LOAD, address, size);
        if (chunk != null) {
            System.arraycopy(chunk, address & CHUNK_MASK, to, offset, size);
        } else {
            require(kind, address, size);
            copyOut(address, to, offset, size);
        }
    }

    public void write(AccessType kind, int address, byte[] from, int offset, int size) {
        notify(kind, address, size, -1, -1);
        byte[] chunk = knownChunk(AccessType.STORE, address, size);
        if (chunk != null) {
            System.arraycopy(from, offset, chunk, address & CHUNK_MASK, size);
        } else {
            require(kind, address, size);
            copyIn(address, from, offset, size);
        }
    }

    /** A bulk read into a new array. */
    public byte[] read(int address, int size) {
        requireLength(AccessType.BULK_LOAD, address, size);
        byte[] bytes = new byte[size];
        read(AccessType.BULK_LOAD, address, bytes, 0, size);
        return bytes;
    }

    /** A bulk write of a whole array. */
    public void write(int address, byte[] bytes) {
        write(AccessType.BULK_STORE, address, bytes, 0, bytes.length);
    }

    /** Refuses a length that came from the guest, before the host allocates as much, if the access must fault. */
    public void requireLength(AccessType kind, int address, int size) {
        if (Integer.toUnsignedLong(size) > limitBytes) {
            throw new Fault(Fault.Kind.UNMAPPED, kind.describe(address, size) + " is larger than memory", address);
        } else if (size > PAGE_BYTES) {
            require(kind, address, size);
        }
    }

    /** Writes the enabled ones of up to 128 bytes. As on the hardware, disabled bytes must be writable too. */
    public void writeMasked(
            AccessType kind, int address, byte[] from, int offset, int size, long maskLow, long maskHigh) {
        notify(kind, address, size, maskLow, maskHigh);
        require(kind, address, size);
        writeRuns(address, from, offset, Math.min(size, Long.SIZE), maskLow);
        if (size > Long.SIZE) {
            writeRuns(address + Long.SIZE, from, offset + Long.SIZE, size - Long.SIZE, maskHigh);
        }
    }

    /** Faults if the access would. No observer sees it. */
    public void require(AccessType kind, int address, int size) {
        byte[][] known = knownPages(kind);
        for (long done = 0; done < size; done += PAGE_BYTES - ((address + done) & OFFSET_MASK)) {
            int at = (int) (address + done);
            if (kind == AccessType.FETCH || known[at >>> PAGE_SHIFT] == null) {
                requirePage(kind, address, size, at);
            }
        }
    }

    /** The bytes before the first zero, or the first {@code limit} bytes. */
    public byte[] readString(int address, int limit) {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        while (text.size() < limit) {
            int next = (int) load(address + text.size(), 1);
            if (next == 0) {
                break;
            }
            text.write(next);
        }
        return text.toByteArray();
    }

    /** Reads an instruction word. No observer sees it. */
    public int fetch(int address) {
        return (int) loadByBytes(AccessType.FETCH, address, Integer.BYTES);
    }

    /** The host's read: not observed, and blind to permissions. */
    public byte[] peek(int address, int size) {
        byte[] bytes = new byte[size];
        copyOut(address, bytes, 0, size);
        return bytes;
    }

    /** The host's write: not observed, and blind to permissions. */
    public void poke(int address, byte[] bytes) {
        copyIn(address, bytes, 0, bytes.length);
    }

    private void notify(AccessType kind, int address, int size, long maskLow, long maskHigh) {
        if (observer != null) {
            observer.access(kind, address, size, maskLow, maskHigh);
        }
    }

    private void writeRuns(int address, byte[] from, int offset, int size, long mask) {
        long left = size == Long.SIZE ? mask : mask & (1L << size) - 1;
        while (left != 0) {
            int first = Long.numberOfTrailingZeros(left);
            long withoutRun = left & left + Long.lowestOneBit(left);
            copyIn(address + first, from, offset + first, Long.bitCount(left ^ withoutRun));
            left = withoutRun;
        }
    }

    private long loadByBytes(AccessType kind, int address, int size) {
        require(kind, address, size);
        byte[] bytes = new byte[Long.BYTES];
        copyOut(address, bytes, 0, size);
        return (long) LONGS.get(bytes, 0);
    }

    private void storeByBytes(int address, int size, long value) {
        require(AccessType.STORE, address, size);
        byte[] bytes = new byte[Long.BYTES];
        LONGS.set(bytes, 0, value);
        copyIn(address, bytes, 0, size);
    }

    private void copyOut(int address, byte[] to, int offset, int size) {
        for (int done = 0; done < size; ) {
            int at = address + done;
            int count = Math.min(size - done, PAGE_BYTES - (at & OFFSET_MASK));
            byte[] chunk = readable[at >>> PAGE_SHIFT];
            System.arraycopy(chunk != null ? chunk : touch(at), at & CHUNK_MASK, to, offset + done, count);
            done += count;
        }
    }

    private void copyIn(int address, byte[] from, int offset, int size) {
        for (int done = 0; done < size; ) {
            int at = address + done;
            int count = Math.min(size - done, PAGE_BYTES - (at & OFFSET_MASK));
            System.arraycopy(from, offset + done, chunkToWrite(at), at & CHUNK_MASK, count);
            done += count;
        }
    }

    private byte[] chunkToWrite(int address) {
        byte[] chunk = writable[address >>> PAGE_SHIFT];
        if (chunk != null) {
            return chunk;
        }
        noteChange(address >>> PAGE_SHIFT);
        return touch(address);
    }

    private void requirePage(AccessType kind, int address, int size, int at) {
        Mappings.Run run = mappings.at(at >>> PAGE_SHIFT);
        if (run == null) {
            throw new Fault(Fault.Kind.UNMAPPED, kind.describe(address, size) + " touches unmapped memory", at);
        } else if ((run.permissions() & kind.permission()) == 0) {
            throw new Fault(Fault.Kind.PROTECTED, kind.describe(address, size) + " touches protected memory", at);
        }
        touch(at);
    }

    private byte[] touch(int address) {
        int number = address >>> PAGE_SHIFT;
        Mappings.Run run = mappings.at(number);
        if (run == null) {
            throw new Fault(Fault.Kind.UNMAPPED, "0x%08x is unmapped".formatted(address), address);
        }
        byte[] chunk = touched.get(number);
        if (chunk == null) {
            byte[] page = new byte[PAGE_BYTES];
            run.filler().fill(number << PAGE_SHIFT, page);
            chunk = chunkAround(number);
            chunk = chunk != null ? chunk : newChunk(address);
            System.arraycopy(page, 0, chunk, (number << PAGE_SHIFT) & CHUNK_MASK, PAGE_BYTES);
            touched.put(number, chunk);
        }
        readable[number] = (run.permissions() & Permissions.READ) != 0 ? chunk : null;
        // Writes to executable pages stay on the slow path, which tells the code's watcher.
        writable[number] = (run.permissions() & ~Permissions.READ) == Permissions.WRITE ? chunk : null;
        return chunk;
    }

    /** The chunk that a page belongs in, if any of its pages is touched. */
    private byte @Nullable [] chunkAround(int number) {
        int first = number & -CHUNK_PAGES;
        Map.Entry<Integer, byte[]> next = touched.ceilingEntry(first);
        return next != null && next.getKey() < first + CHUNK_PAGES ? next.getValue() : null;
    }

    private byte[] newChunk(int address) {
        if ((long) chunks * CHUNK_BYTES >= limitBytes) {
            String what = "the guest has touched more than its limit of " + (limitBytes >> 20) + " MiB of memory";
            throw new Fault(Fault.Kind.MEMORY_LIMIT, what, address);
        }
        chunks++;
        return new byte[CHUNK_BYTES];
    }

    /** Drops a range from the two tables, and returns a view of its touched pages. */
    private Map<Integer, byte[]> forget(int start, long size) {
        Map<Integer, byte[]> pages = touched.subMap(start >>> PAGE_SHIFT, endPage(start, size));
        for (int number : pages.keySet()) {
            readable[number] = null;
            writable[number] = null;
            noteChange(number);
        }
        return pages;
    }

    private void noteChange(int page) {
        Mappings.Run run = mappings.at(page);
        if (onCodeChange != null && run != null && (run.permissions() & Permissions.EXECUTE) != 0) {
            onCodeChange.accept(page << PAGE_SHIFT);
        }
    }

    private static int endPage(int start, long size) {
        long end =
                size == 0 ? start >>> PAGE_SHIFT : (Integer.toUnsignedLong(start) + size + OFFSET_MASK) >>> PAGE_SHIFT;
        return (int) Math.min(PAGES, end);
    }
}
