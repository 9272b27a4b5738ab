package hvx.core.elf;

import static java.nio.charset.StandardCharsets.UTF_8;

import hvx.core.api.InputException;
import hvx.core.api.Location;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a dynamic linker reads of a shared library. It comes from the segments, so it survives any stripping. */
public final class DynamicTable {
    // Tags. Each size belongs to the table before it.
    private static final int NEEDED = 1;
    private static final int JUMP_RELOCATIONS = 23;
    private static final int JUMP_RELOCATIONS_SIZE = 2;
    private static final int HASH = 4;
    private static final int STRINGS = 5;
    private static final int SYMBOLS = 6;
    private static final int RELOCATIONS = 7;
    private static final int RELOCATIONS_SIZE = 8;
    private static final int INIT = 12;
    private static final int SONAME = 14;
    private static final int RPATH = 15;
    private static final int INIT_ARRAY = 25;
    private static final int INIT_ARRAY_SIZE = 27;
    private static final int RUNPATH = 29;
    private static final int RELR = 36;
    private static final int RELR_SIZE = 35;
    private static final int GNU_HASH = 0x6ffffef5;
    private static final int FLAGS = 0x6ffffffb;
    /** Relocations without addends, and Android's packed ones. */
    private static final List<Integer> FOREIGN_RELOCATIONS = List.of(17, 0x6000000f, 0x60000011, 0x6fffe000);

    private static final int PROGRAM_FLAG = 0x0800_0000;
    private static final int WORD = Integer.BYTES;

    private record Entry(int tag, int value) {}

    private final ObjectFile file;
    private final List<Entry> entries = new ArrayList<>();

    /** Any method throws {@link InputException} where the tables are damaged. */
    public DynamicTable(ObjectFile file) {
        this.file = file;
        for (Segment segment : file.segments()) {
            for (int at = segment.address(); segment.type() == Segment.DYNAMIC && word(at) != 0; at += 2 * WORD) {
                entries.add(new Entry(word(at), word(at + WORD)));
            }
        }
    }

    /** Whether a file is a shared library. A position-independent program has the same ELF type. */
    public static boolean isLibrary(ObjectFile file) {
        return file.kind() == ObjectFile.Kind.SHARED
                && file.segments().stream().noneMatch(segment -> segment.type() == Segment.INTERPRETER)
                && file.symbols().stream()
                        .noneMatch(symbol -> symbol.name().equals("_start") && symbol.section() != Symbol.UNDEFINED)
                && (new DynamicTable(file).value(FLAGS) & PROGRAM_FLAG) == 0;
    }

    /** Whether this is the library that another one asks for by this name. */
    public boolean answersTo(String name) {
        return strings(SONAME).contains(name) || withoutFolder(file.name()).equals(withoutFolder(name));
    }

    public List<String> needed() {
        return strings(NEEDED);
    }

    /** The folders in which it asks that those be sought, where {@code $ORIGIN} is its own. */
    public List<String> searchPath() {
        return Stream.concat(strings(RUNPATH).stream(), strings(RPATH).stream())
                .flatMap(path -> Arrays.stream(path.split(":", -1)))
                .toList();
    }

    /** The address of the function that runs before all constructors, or zero. */
    public int initializer() {
        return value(INIT);
    }

    /** Where the addresses of the constructors lie. */
    public List<Integer> constructorSlots() {
        return table(INIT_ARRAY, INIT_ARRAY_SIZE, WORD);
    }

    /** A defined symbol has section 0, whichever it lies in. */
    public List<Symbol> symbols() {
        return IntStream.range(0, symbolCount())
                .mapToObj(index -> symbol(value(SYMBOLS) + index * Elf.SYMBOL_BYTES))
                .toList();
    }

    /** Each offset is an address, and each symbol an index in {@link #symbols}. */
    public List<Relocation> relocations() {
        if (entries.stream().anyMatch(entry -> FOREIGN_RELOCATIONS.contains(entry.tag()))) {
            throw new InputException(
                    Location.of(file.name()), "only RELA and RELR relocations are read; link it without packing");
        }
        List<Integer> places = new ArrayList<>(table(RELOCATIONS, RELOCATIONS_SIZE, Elf.RELOCATION_BYTES));
        places.addAll(table(JUMP_RELOCATIONS, JUMP_RELOCATIONS_SIZE, Elf.RELOCATION_BYTES));
        List<Relocation> relocations = new ArrayList<>();
        int symbols = symbolCount();
        for (int at : places) {
            RelocationType type = RelocationType.numbered(word(at + 4) & 0xff).orElseThrow(() -> damaged(at));
            if (word(at + 4) >>> 8 >= symbols) {
                throw damaged(at);
            }
            relocations.add(new Relocation(word(at), type, word(at + 4) >>> 8, word(at + 8)));
        }
        packedAddresses()
                .forEach(at -> relocations.add(new Relocation(at, RelocationType.R_HEX_RELATIVE, 0, word(at))));
        return relocations;
    }

    /** In RELR an even entry is an address, and an odd one has a bit for each of the next 31 words. */
    private List<Integer> packedAddresses() {
        List<Integer> addresses = new ArrayList<>();
        int next = 0;
        for (int at : table(RELR, RELR_SIZE, WORD)) {
            int entry = word(at);
            if (entry % 2 == 0) {
                addresses.add(entry);
                next = entry + WORD;
                continue;
            }
            for (int bit = 1; bit < Integer.SIZE; bit++, next += WORD) {
                if ((entry >>> bit & 1) != 0) {
                    addresses.add(next);
                }
            }
        }
        return addresses;
    }

    /** Only the hash tables tell. In GNU's, the last symbol ends the chain that starts last. */
    private int symbolCount() {
        int table = value(GNU_HASH);
        if (table == 0) {
            return value(HASH) == 0 ? 0 : Math.max(0, word(value(HASH) + WORD));
        }
        int buckets = table + 4 * WORD + word(table + 8) * WORD;
        int firstHashed = word(table + 4);
        int last = IntStream.range(0, word(table))
                .map(bucket -> word(buckets + bucket * WORD))
                .max()
                .orElse(0);
        while (last >= firstHashed && word(buckets + (word(table) + last - firstHashed) * WORD) % 2 == 0) {
            last++;
        }
        return Math.max(last + 1, firstHashed);
    }

    private Symbol symbol(int at) {
        int info = word(at + 12);
        int binding = info >> 4 & 0xf;
        int type = info & 0xf;
        int number = info >>> 16;
        return new Symbol(
                string(word(at)),
                number == 0 ? Symbol.UNDEFINED : number == Elf.ABSOLUTE_SECTION ? Symbol.ABSOLUTE : 0,
                word(at + 4),
                word(at + 8),
                binding < Elf.BINDINGS.size() ? Elf.BINDINGS.get(binding) : Symbol.Binding.WEAK,
                type < Elf.TYPES.size() ? Elf.TYPES.get(type) : Symbol.Type.NONE,
                info >> 8 & 3);
    }

    /** The address of each entry. */
    private List<Integer> table(int tag, int sizeTag, int entryBytes) {
        int start = value(tag);
        int size = value(sizeTag);
        if (size != 0) {
            bytesAt(start, size);
        }
        return IntStream.range(0, size / entryBytes)
                .mapToObj(index -> start + index * entryBytes)
                .toList();
    }

    private IntStream values(int tag) {
        return entries.stream().filter(entry -> entry.tag() == tag).mapToInt(Entry::value);
    }

    private int value(int tag) {
        return values(tag).findFirst().orElse(0);
    }

    private List<String> strings(int tag) {
        return values(tag).mapToObj(this::string).toList();
    }

    private String string(int offset) {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        for (int at = value(STRINGS) + offset; bytesAt(at, 1).get() != 0; at++) {
            text.write(bytesAt(at, 1).get());
        }
        return text.toString(UTF_8);
    }

    private int word(int address) {
        return bytesAt(address, WORD).getInt();
    }

    private ByteBuffer bytesAt(int address, int size) {
        for (Segment segment : file.segments()) {
            int offset = address - segment.address();
            if (segment.type() == Segment.LOAD
                    && offset >= 0
                    && size > 0
                    && offset <= segment.contents().length - size) {
                return ByteBuffer.wrap(segment.contents(), offset, size).order(ByteOrder.LITTLE_ENDIAN);
            }
        }
        throw damaged(address);
    }

    private static String withoutFolder(String name) {
        return name.substring(name.lastIndexOf('/') + 1);
    }

    private InputException damaged(int address) {
        return new InputException(
                Location.of(file.name()),
                "malformed ELF: the dynamic tables are damaged at address 0x%x".formatted(address));
    }
}
