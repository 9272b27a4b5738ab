package hvx.core.elf;

/** A program header. Memory past the contents, up to {@code memorySize}, is zero. */
@SuppressWarnings("ArrayRecordComponent") // Segments are large, and nothing compares or changes them.
public record Segment(int type, int flags, int offset, int address, int memorySize, byte[] contents) {
    public static final int LOAD = 1;
    public static final int DYNAMIC = 2;
    public static final int INTERPRETER = 3;
    public static final int THREAD_LOCAL = 7;

    public boolean isExecutable() {
        return (flags & 1) != 0;
    }

    public boolean isWritable() {
        return (flags & 2) != 0;
    }

    public boolean isReadable() {
        return (flags & 4) != 0;
    }
}
