package hvx.core.elf;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * A section of an object file.
 *
 * @param contents empty for a section of zeroes, which has only a size
 * @param lines the source line of each packet, in the order of their offsets; only the assembler knows them
 * @param linkedTo the index of the section that it is kept, dropped and ordered with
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
        List<SourceLine> lines,
        Optional<Group> group,
        OptionalInt linkedTo) {
    // Types.
    public static final int PROGRAM_BITS = 1;
    public static final int NOTE = 7;
    public static final int NO_BITS = 8;
    public static final int INIT_ARRAY = 14;
    public static final int FINI_ARRAY = 15;
    public static final int PREINIT_ARRAY = 16;
    /** Lists the symbols whose address matters, which its relocations name here and the writer then numbers. */
    public static final int SIGNIFICANT_ADDRESSES = 0x6fff4c03;

    // Flags.
    public static final int WRITE = 0x1;
    public static final int ALLOCATE = 0x2;
    public static final int EXECUTE = 0x4;
    public static final int MERGE = 0x10;
    public static final int STRINGS = 0x20;
    public static final int LINK_ORDER = 0x80;
    public static final int IN_GROUP = 0x200;
    public static final int THREAD_LOCAL = 0x400;
    public static final int RETAIN = 0x200000;
    public static final int SMALL_DATA = 0x10000000;
    public static final int EXCLUDE = 0x80000000;

    /** The type, the flags and the size of an entry, as ELF numbers them. */
    public record Traits(int type, int flags, int entrySize) {}

    /** Sections that a linker keeps or drops together. Of the comdat groups with one signature it keeps the first. */
    public record Group(String signature, boolean isComdat) {}

    public Section {
        relocations = List.copyOf(relocations);
        lines = List.copyOf(lines);
    }

    /** Bytes that refer to nothing and belong with no other section. */
    public static Section of(String name, Traits traits, int address, int alignment, byte[] contents) {
        return new Section(
                name,
                traits,
                address,
                contents.length,
                alignment,
                contents,
                List.of(),
                List.of(),
                Optional.empty(),
                OptionalInt.empty());
    }

    /** As it is in a linked file. */
    public Section linkedAt(int at, byte[] relocated) {
        Traits alone = new Traits(traits.type(), traits.flags() & ~(IN_GROUP | LINK_ORDER), traits.entrySize());
        return new Section(
                name,
                alone,
                at,
                size,
                alignment,
                relocated,
                List.of(),
                List.of(),
                Optional.empty(),
                OptionalInt.empty());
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
