package hvx.core.elf;

import static java.nio.charset.StandardCharsets.UTF_8;

import hvx.core.api.Cpu;
import hvx.core.api.InputException;
import hvx.core.api.Location;
import hvx.core.elf.Symbol.Binding;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** Reads Hexagon ELF files, and checks every offset and index, so that what it returns can be used unchecked. */
public final class ElfReader {
    /** Sections and segments cover a file once each. Far more is a file that is built to exhaust memory. */
    private static final int MAX_COVERAGE = 4;

    private record Header(
            int at,
            int name,
            Section.Traits traits,
            int address,
            int offset,
            int size,
            int link,
            int info,
            int alignment) {
        boolean is(int type) {
            return traits.type() == type;
        }
    }

    private final String name;
    private final ByteBuffer file;
    private final List<Header> headers = new ArrayList<>();

    /** The headers of the sections that {@link ObjectFile#sections()} lists. */
    private final List<Header> kept = new ArrayList<>();

    /** For each header, its index in {@link #kept}, or {@link Symbol#ABSOLUTE}. */
    private int[] keptIndex = {};

    private long copied;

    private ElfReader(String name, byte[] bytes) {
        this.name = name;
        this.file = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    public static boolean isElf(byte[] bytes) {
        return bytes.length >= Integer.BYTES
                && ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt() == Elf.MAGIC;
    }

    /** Throws {@link InputException} unless the bytes are a well-formed ELF file for Hexagon. */
    public static ObjectFile read(String name, byte[] bytes) {
        if (!isElf(bytes)) {
            throw new InputException(Location.of(name), "not an ELF file");
        }
        return new ElfReader(name, bytes).read();
    }

    private ObjectFile read() {
        checkRange(0, 0, Elf.HEADER_BYTES, "the ELF header");
        if (file.get(4) != Elf.CLASS_32 || file.get(5) != Elf.LITTLE_ENDIAN || half(18) != Elf.HEXAGON) {
            throw new InputException(
                    Location.of(name), "an ELF file for another processor; build it with --target=hexagon");
        }
        ObjectFile.Kind kind =
                switch (half(16)) {
                    case 1 -> ObjectFile.Kind.RELOCATABLE;
                    case 2 -> ObjectFile.Kind.EXECUTABLE;
                    case 3 -> ObjectFile.Kind.SHARED;
                    default -> throw error(16, "file type " + half(16) + " is neither an object nor a program");
                };
        readHeaders();
        List<Symbol> symbols = symbols(kind);
        List<Section> sections = sections(kind, symbols);
        return new ObjectFile(name, kind, cpu(), word(24), word(28), sections, symbols, segments());
    }

    /** The flags spell the version in hexadecimal digits. Code for an older processor runs on v60. */
    private Cpu cpu() {
        int version = (word(36) >> 4 & 0xf) * 10 + (word(36) & 0xf);
        Cpu newest = Cpu.V60;
        for (Cpu cpu : Cpu.values()) {
            newest = cpu.number() <= version ? cpu : newest;
        }
        return newest;
    }

    private void readHeaders() {
        keptIndex = new int[half(48)];
        for (int at : entries(32, 46, Elf.SECTION_HEADER_BYTES, "the table of sections")) {
            Section.Traits traits = new Section.Traits(word(at + 4), word(at + 8), word(at + 36));
            Header header = new Header(
                    at,
                    word(at),
                    traits,
                    word(at + 12),
                    word(at + 16),
                    word(at + 20),
                    word(at + 24),
                    word(at + 28),
                    word(at + 32));
            if (!header.is(Section.NO_BITS)) {
                checkRange(at, header.offset(), Integer.toUnsignedLong(header.size()), "section " + headers.size());
            }
            if (Integer.bitCount(header.alignment()) > 1 || header.alignment() < 0 || header.size() < 0) {
                throw error(at, "section " + headers.size() + " has an impossible size or alignment");
            }
            boolean isKept = header.is(Section.PROGRAM_BITS)
                    || header.is(Section.NOTE)
                    || (traits.flags() & Section.ALLOCATE) != 0;
            keptIndex[headers.size()] = isKept ? kept.size() : Symbol.ABSOLUTE;
            headers.add(header);
            if (isKept) {
                kept.add(header);
            }
        }
    }

    private List<Section> sections(ObjectFile.Kind kind, List<Symbol> symbols) {
        List<byte[]> contents = new ArrayList<>();
        List<List<Relocation>> relocations = new ArrayList<>();
        for (Header header : kept) {
            contents.add(header.is(Section.NO_BITS) ? new byte[0] : copy(header.at(), header.offset(), header.size()));
            relocations.add(new ArrayList<>());
        }
        for (Header table : headers) {
            if (kind == ObjectFile.Kind.RELOCATABLE && table.is(Elf.RELOCATION_TABLE)) {
                int target = keptIndex[sectionNumber(table.at(), table.info())];
                if (target >= 0 && isDebug(kept.get(target))) {
                    relocations.get(target).addAll(debugRelocations(table, symbols.size()));
                } else if (target >= 0) {
                    relocations.get(target).addAll(relocations(table, contents.get(target), symbols.size()));
                }
            }
        }
        Map<Integer, Section.Group> groups = groups(symbols);
        List<Section> sections = new ArrayList<>();
        for (int i = 0; i < kept.size(); i++) {
            Header header = kept.get(i);
            sections.add(new Section(
                    nameOf(header),
                    header.traits(),
                    header.address(),
                    header.size(),
                    Math.max(1, header.alignment()),
                    contents.get(i),
                    relocations.get(i),
                    List.of(),
                    Optional.ofNullable(groups.get(i)),
                    linkedTo(header)));
        }
        return sections;
    }

    private OptionalInt linkedTo(Header header) {
        boolean isLinked = (header.traits().flags() & Section.LINK_ORDER) != 0;
        int index = isLinked ? keptIndex[sectionNumber(header.at(), header.link())] : Symbol.ABSOLUTE;
        return index < 0 ? OptionalInt.empty() : OptionalInt.of(index);
    }

    /** By the index of each member. A group's table is a word of flags, then the numbers of its sections. */
    private Map<Integer, Section.Group> groups(List<Symbol> symbols) {
        Map<Integer, Section.Group> groups = new HashMap<>();
        for (Header table : headers) {
            if (table.is(Elf.GROUP) && table.size() >= Integer.BYTES) {
                charge(table.at(), table.size());
                if (table.info() < 0 || table.info() >= symbols.size()) {
                    throw error(table.at(), "a group is named by symbol " + table.info() + ", which does not exist");
                }
                Section.Group group =
                        new Section.Group(symbols.get(table.info()).name(), (word(table.offset()) & Elf.COMDAT) != 0);
                for (int i = 1; i < table.size() / Integer.BYTES; i++) {
                    int at = table.offset() + i * Integer.BYTES;
                    groups.put(keptIndex[sectionNumber(at, word(at))], group);
                }
            }
        }
        return groups;
    }

    private boolean isDebug(Header section) {
        return (section.traits().flags() & Section.ALLOCATE) == 0 && DebugSection.isNamed(nameOf(section));
    }

    /**
     * Damage to debug information must not stop a run, so what makes no sense is left out. The offsets may lie past the
     * end, as they count in the section once it is expanded.
     */
    private List<Relocation> debugRelocations(Header table, int symbolCount) {
        charge(table.at(), table.size());
        List<Relocation> relocations = new ArrayList<>();
        for (int i = 0; i < table.size() / Elf.RELOCATION_BYTES; i++) {
            int at = table.offset() + i * Elf.RELOCATION_BYTES;
            RelocationType.numbered(word(at + 4) & 0xff)
                    .map(type -> new Relocation(word(at), type, word(at + 4) >>> 8, word(at + 8)))
                    .filter(relocation -> relocation.symbol() < symbolCount && relocation.offset() >= 0)
                    .ifPresent(relocations::add);
        }
        return relocations;
    }

    private List<Relocation> relocations(Header table, byte[] contents, int symbolCount) {
        charge(table.at(), table.size());
        List<Relocation> relocations = new ArrayList<>();
        for (int i = 0; i < table.size() / Elf.RELOCATION_BYTES; i++) {
            int at = table.offset() + i * Elf.RELOCATION_BYTES;
            int number = word(at + 4) & 0xff;
            RelocationType type =
                    RelocationType.numbered(number).orElseThrow(() -> error(at, "unknown relocation type " + number));
            Relocation relocation = new Relocation(word(at), type, word(at + 4) >>> 8, word(at + 8));
            if (relocation.symbol() >= symbolCount) {
                throw error(at, "a relocation names symbol " + relocation.symbol() + ", which does not exist");
            } else if (relocation.offset() < 0 || relocation.offset() > contents.length - type.bytes()) {
                throw error(at, "a relocation lies outside its section");
            } else if (!type.suits(contents, relocation.offset())) {
                throw error(at, type + " is applied to a word that has no place for it");
            }
            relocations.add(relocation);
        }
        return relocations;
    }

    private List<Symbol> symbols(ObjectFile.Kind kind) {
        List<Symbol> symbols = new ArrayList<>();
        for (Header table : headers) {
            if (table.is(Elf.SYMBOL_TABLE) && symbols.isEmpty()) {
                symbols.add(new Symbol("", Symbol.ABSOLUTE, 0, 0, Binding.LOCAL, Symbol.Type.NONE, 0));
                for (int i = 1; i < table.size() / Elf.SYMBOL_BYTES; i++) {
                    symbols.add(symbol(table.offset() + i * Elf.SYMBOL_BYTES, table.link(), kind));
                }
            }
        }
        return symbols;
    }

    private Symbol symbol(int at, int names, ObjectFile.Kind kind) {
        int binding = file.get(at + 12) >> 4 & 0xf;
        int type = file.get(at + 12) & 0xf;
        int number = half(at + 14);
        // The other reserved numbers that Hexagon uses are for small common blocks.
        int section = number == 0
                ? Symbol.UNDEFINED
                : number == Elf.ABSOLUTE_SECTION
                        ? Symbol.ABSOLUTE
                        : number >= Elf.FIRST_RESERVED_SECTION ? Symbol.COMMON : keptIndex[sectionNumber(at, number)];
        if (section == Symbol.COMMON && (word(at + 8) < 0 || word(at + 4) < 0 || Integer.bitCount(word(at + 4)) > 1)) {
            throw error(at, "a common symbol has an impossible size or alignment");
        } else if (section == Symbol.COMMON && kind != ObjectFile.Kind.RELOCATABLE) {
            throw error(at, "a linked file has a common symbol");
        }
        Symbol.Type known = type < Elf.TYPES.size() ? Elf.TYPES.get(type) : Symbol.Type.NONE;
        return new Symbol(
                known == Symbol.Type.SECTION && section >= 0 ? nameOf(kept.get(section)) : string(at, names, word(at)),
                section,
                word(at + 4),
                word(at + 8),
                binding < Elf.BINDINGS.size() ? Elf.BINDINGS.get(binding) : Binding.WEAK,
                known,
                file.get(at + 13) & 3);
    }

    private List<Segment> segments() {
        List<Segment> segments = new ArrayList<>();
        for (int at : entries(28, 42, Elf.PROGRAM_HEADER_BYTES, "the table of segments")) {
            int size = word(at + 16);
            checkRange(at, word(at + 4), Integer.toUnsignedLong(size), "segment " + segments.size());
            if (word(at) == Segment.LOAD && Integer.compareUnsigned(size, word(at + 20)) > 0) {
                throw error(at, "segment " + segments.size() + " is larger in the file than in memory");
            }
            segments.add(new Segment(
                    word(at), word(at + 24), word(at + 4), word(at + 8), word(at + 20), copy(at, word(at + 4), size)));
        }
        return segments;
    }

    /** The offsets of a table's entries. The ELF header gives its start, then its entry size and count. */
    private int[] entries(int startAt, int entrySizeAt, int entrySize, String what) {
        int[] offsets = new int[half(entrySizeAt + 2)];
        if (offsets.length > 0 && half(entrySizeAt) != entrySize) {
            throw error(entrySizeAt, what + " has entries of " + half(entrySizeAt) + " bytes, not " + entrySize);
        }
        checkRange(startAt, word(startAt), (long) offsets.length * entrySize, what);
        for (int i = 0; i < offsets.length; i++) {
            offsets[i] = word(startAt) + i * entrySize;
        }
        return offsets;
    }

    private String nameOf(Header section) {
        return string(section.at(), half(50), section.name());
    }

    private String string(int at, int tableNumber, int offset) {
        Header table = headers.get(sectionNumber(at, tableNumber));
        for (int end = offset; table.is(Elf.STRING_TABLE) && end >= 0 && end < table.size(); end++) {
            if (file.get(table.offset() + end) == 0) {
                return new String(file.array(), table.offset() + offset, end - offset, UTF_8);
            }
        }
        throw error(at, "a name lies outside its string table");
    }

    private int sectionNumber(int at, int number) {
        if (number < 0 || number >= headers.size()) {
            throw error(at, "there is no section " + Integer.toUnsignedString(number));
        }
        return number;
    }

    private byte[] copy(int at, int offset, int size) {
        charge(at, size);
        return size == 0 ? new byte[0] : Arrays.copyOfRange(file.array(), offset, offset + size);
    }

    private void charge(int at, int size) {
        copied += size;
        if (copied > (long) MAX_COVERAGE * file.limit()) {
            throw error(at, "sections or segments overlap");
        }
    }

    private void checkRange(int at, int offset, long size, String what) {
        if (size > 0 && Integer.toUnsignedLong(offset) + size > file.limit()) {
            throw error(at, what + " ends past the file's " + file.limit() + " bytes; is the file cut short?");
        }
    }

    private int word(int at) {
        return file.getInt(at);
    }

    private int half(int at) {
        return Short.toUnsignedInt(file.getShort(at));
    }

    private InputException error(int at, String what) {
        return new InputException(
                Location.of(name), "malformed ELF at offset 0x" + Integer.toHexString(at) + ": " + what);
    }
}
