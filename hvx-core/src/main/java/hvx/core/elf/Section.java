package hvx.core.elf;

import java.util.List;

/**
 * A section of an object file.
 *
 * @param contents empty for a section of zeroes, which has only a size
 * @param lines the source line of each packet, in the order of their offsets; only the assembler knows them
 */
@SuppressWarnings("ArrayRecordComponent") // Sections are large, and nothing compares or changes them.
public record Section(
        String name,
        Traits traits,
        int address,
        int size,
        int alignment,
        byte[] contents,
        List<Relocation> relocations,
        List<SourceLine> lines) {
    // Types.
    public static final int PROGRAM_BITS = 1;
    public static final int NOTE = 7;
    public static final int NO_BITS = 8;
    public static final int INIT_ARRAY = 14;
    public static final int FINI_ARRAY = 15;

    // Flags.
    public static final int WRITE = 0x1;
    public static final int ALLOCATE = 0x2;
    public static final int EXECUTE = 0x4;
    public static final int MERGE = 0x10;
    public static final int STRINGS = 0x20;
    public static final int THREAD_LOCAL = 0x400;
    public static final int SMALL_DATA = 0x10000000;

    /** The type, the flags and the size of an entry, as ELF numbers them. */
    public record Traits(int type, int flags, int entrySize) {}

    public Section {
        relocations = List.copyOf(relocations);
        lines = List.copyOf(lines);
    }

    public boolean isAllocated() {
        return (traits.flags() & ALLOCATE) != 0;
    }

    public boolean isWritable() {
        return (traits.flags() & WRITE) != 0;
    }

    public boolean isExecutable() {
        return (traits.flags() & EXECUTE) != 0;
    }

    public boolean isThreadLocal() {
        return (traits.flags() & THREAD_LOCAL) != 0;
    }
}
