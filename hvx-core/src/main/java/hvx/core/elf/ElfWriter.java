package hvx.core.elf;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import hvx.core.elf.Section.Traits;
import hvx.core.elf.Symbol.Binding;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Writes an object, or a linked file for a debugger to read: its groups, its sections, their relocation tables, the symbols, and one table of names. */
@SuppressWarnings("ByteBufferBackingArray") // Every buffer comes from allocate().
public final class ElfWriter {
    /** The most sections and groups that a file can have, if each has a relocation table. */
    public static final int MAX_SECTIONS = Elf.FIRST_RESERVED_SECTION / 2 - 2;

    private static final int INFO_IS_SECTION = 0x40;

    private final ObjectFile object;
    private final ByteArrayOutputStream body = new ByteArrayOutputStream();
    private final ByteArrayOutputStream headers = new ByteArrayOutputStream();
    private final ByteArrayOutputStream names = new ByteArrayOutputStream();

    /** The indexes of each group's sections. */
    private final Map<Section.Group, List<Integer>> groups = new LinkedHashMap<>();
    /** The object's, and then one for each group that bears the name of none of those. */
    private final List<Symbol> symbols;
    /** The indexes of the symbols in the file's order, which has the local ones first. */
    private final List<Integer> symbolOrder;

    private final Map<String, Integer> symbolsByName = new HashMap<>();
    private final int[] symbolNumbers;
    /** For each section, the number of its relocation table, or zero. */
    private final int[] tableNumbers;

    private final int symbolTable;
    private final ByteArrayOutputStream segments = new ByteArrayOutputStream();

    private ElfWriter(ObjectFile object) {
        this.object = object;
        List<Section> sections = object.sections();
        for (int index = 0; index < sections.size(); index++) {
            if (sections.get(index).group().isPresent()) {
                groups.computeIfAbsent(sections.get(index).group().get(), absent -> new ArrayList<>())
                        .add(index);
            }
        }
        symbols = withSignatures(object.symbols());
        symbolOrder = IntStream.range(0, symbols.size())
                .boxed()
                .sorted(Comparator.comparing(index -> symbols.get(index).binding() != Binding.LOCAL))
                .toList();
        symbolNumbers = new int[symbolOrder.size()];
        for (int place = 0; place < symbolNumbers.length; place++) {
            symbolNumbers[symbolOrder.get(place)] = place + 1;
        }
        tableNumbers = new int[sections.size()];
        int next = numberOf(sections.size());
        for (int index = 0; index < sections.size(); index++) {
            tableNumbers[index] =
                    sections.get(index).relocations().isEmpty() || listsAddresses(sections.get(index)) ? 0 : next++;
        }
        symbolTable = next;
    }

    public static byte[] write(ObjectFile object) {
        return new ElfWriter(object).write();
    }

    /** Whether a section of this type holds the bytes that it is given, and is no table that the writer makes. */
    public static boolean takesContentsOf(int type) {
        return !Set.of(Elf.SYMBOL_TABLE, Elf.RELOCATION_TABLE, Elf.GROUP, Section.SIGNIFICANT_ADDRESSES)
                .contains(type);
    }

    /** A signature lies in its group's own table, whose index here is past those of the sections. */
    private List<Symbol> withSignatures(List<Symbol> own) {
        List<Symbol> all = new ArrayList<>(own);
        IntStream.range(0, own.size())
                .filter(index -> own.get(index).type() != Symbol.Type.FILE
                        && own.get(index).type() != Symbol.Type.SECTION)
                .forEach(index -> symbolsByName.put(own.get(index).name(), index));
        int table = object.sections().size();
        for (Section.Group group : groups.keySet()) {
            if (symbolsByName.putIfAbsent(group.signature(), all.size()) == null) {
                all.add(new Symbol(group.signature(), table, 0, 0, Binding.LOCAL, Symbol.Type.NONE, 0));
            }
            table++;
        }
        return all;
    }

    /** A group must come before its members. */
    private int numberOf(int sectionIndex) {
        return 1 + groups.size() + sectionIndex;
    }

    private static boolean listsAddresses(Section section) {
        return section.traits().type() == Section.SIGNIFICANT_ADDRESSES;
    }

    private byte[] write() {
        List<Section> sections = object.sections();
        names.write(0);
        body.writeBytes(new byte[Elf.HEADER_BYTES]);
        headers.writeBytes(new byte[Elf.SECTION_HEADER_BYTES]);
        groups.forEach(this::addGroup);
        sections.forEach(this::addSection);
        for (int i = 0; i < sections.size(); i++) {
            Section section = sections.get(i);
            if (tableNumbers[i] != 0) {
                int flags = INFO_IS_SECTION | (section.traits().flags() & Section.IN_GROUP);
                Traits traits = new Traits(Elf.RELOCATION_TABLE, flags, Elf.RELOCATION_BYTES);
                addTable(".rela" + section.name(), traits, relocations(section), symbolTable, numberOf(i));
            }
        }
        int locals = (int) symbols.stream()
                .filter(symbol -> symbol.binding() == Binding.LOCAL)
                .count();
        addTable(".symtab", new Traits(Elf.SYMBOL_TABLE, 0, Elf.SYMBOL_BYTES), symbols(), symbolTable + 1, locals + 1);
        int ownName = name(".strtab");
        add(ownName, new Traits(Elf.STRING_TABLE, 0, 0), names.toByteArray(), names.size(), 1, 0, 0, 0);
        int segmentsOffset = segments.size() == 0 ? 0 : append(segments.toByteArray());
        int headersOffset = append(headers.toByteArray());
        return withHeader(body.toByteArray(), segmentsOffset, headersOffset);
    }

    private void addGroup(Section.Group group, List<Integer> members) {
        int[] numbers = members.stream()
                .flatMapToInt(index -> IntStream.of(numberOf(index), tableNumbers[index]))
                .filter(number -> number != 0)
                .toArray();
        ByteBuffer table = buffer((numbers.length + 1) * Integer.BYTES);
        table.asIntBuffer().put(group.isComdat() ? Elf.COMDAT : 0).put(numbers);
        int signature = symbolNumbers[requireNonNull(symbolsByName.get(group.signature()))];
        addTable(".group", new Traits(Elf.GROUP, 0, Integer.BYTES), table.array(), symbolTable, signature);
    }

    private void addSection(Section section) {
        if (listsAddresses(section)) {
            ByteArrayOutputStream list = new ByteArrayOutputStream();
            section.relocations().forEach(each -> Elf.writeUnsigned(list, symbolNumbers[each.symbol()]));
            add(name(section.name()), section.traits(), list.toByteArray(), list.size(), 1, symbolTable, 0, 0);
        } else {
            int link =
                    section.linkedTo().stream().map(this::numberOf).findFirst().orElse(0);
            add(
                    name(section.name()),
                    section.traits(),
                    section.contents(),
                    section.size(),
                    section.alignment(),
                    link,
                    0,
                    section.address());
            if (isLinked() && section.isAllocated()) {
                addSegment(section);
            }
        }
    }

    private boolean isLinked() {
        return object.kind() != ObjectFile.Kind.RELOCATABLE;
    }

    /** For the section whose contents have just been added. */
    private void addSegment(Section section) {
        ByteBuffer header = buffer(Elf.PROGRAM_HEADER_BYTES);
        header.putInt(Segment.LOAD).putInt(body.size() - section.contents().length);
        header.putInt(section.address()).putInt(section.address());
        header.putInt(section.contents().length).putInt(section.size());
        header.putInt(4 | (section.isWritable() ? 2 : 0) | (section.isExecutable() ? 1 : 0));
        segments.writeBytes(header.putInt(1).array());
    }

    private byte[] withHeader(byte[] file, int segmentsOffset, int headersOffset) {
        ByteBuffer header = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN);
        header.putInt(Elf.MAGIC)
                .put((byte) Elf.CLASS_32)
                .put((byte) Elf.LITTLE_ENDIAN)
                .put((byte) 1);
        header.putShort(16, (short) (isLinked() ? 2 : 1))
                .putShort(18, (short) Elf.HEXAGON)
                .putInt(20, 1);
        header.putInt(32, headersOffset)
                .putInt(36, Integer.parseInt(Integer.toString(object.cpu().number()), 16));
        header.putShort(40, (short) Elf.HEADER_BYTES).putShort(46, (short) Elf.SECTION_HEADER_BYTES);
        if (isLinked()) {
            header.putInt(28, segmentsOffset).putShort(42, (short) Elf.PROGRAM_HEADER_BYTES);
            header.putShort(44, (short) (segments.size() / Elf.PROGRAM_HEADER_BYTES));
        }
        header.putShort(48, (short) sectionCount()).putShort(50, (short) (sectionCount() - 1));
        return file;
    }

    private byte[] relocations(Section section) {
        ByteBuffer table = buffer(section.relocations().size() * Elf.RELOCATION_BYTES);
        for (Relocation relocation : section.relocations()) {
            int info =
                    symbolNumbers[relocation.symbol()] << 8 | relocation.type().number();
            table.putInt(relocation.offset()).putInt(info).putInt(relocation.addend());
        }
        return table.array();
    }

    private byte[] symbols() {
        ByteBuffer table = buffer((symbolOrder.size() + 1) * Elf.SYMBOL_BYTES).position(Elf.SYMBOL_BYTES);
        for (int index : symbolOrder) {
            Symbol symbol = symbols.get(index);
            table.putInt(symbol.type() == Symbol.Type.SECTION ? 0 : name(symbol.name()));
            table.putInt(symbol.value()).putInt(symbol.size());
            table.put((byte) (Elf.BINDINGS.indexOf(symbol.binding()) << 4 | Elf.TYPES.indexOf(symbol.type())));
            table.put((byte) symbol.visibility()).putShort((short) sectionOf(symbol));
        }
        return table.array();
    }

    private int sectionOf(Symbol symbol) {
        int group = symbol.section() - object.sections().size();
        return switch (symbol.section()) {
            case Symbol.UNDEFINED -> 0;
            case Symbol.ABSOLUTE -> Elf.ABSOLUTE_SECTION;
            case Symbol.COMMON ->
                symbol.smallAccess() == 0
                        ? Elf.COMMON_SECTION
                        : Elf.SMALL_COMMON_SECTION + Integer.numberOfTrailingZeros(symbol.smallAccess());
            default -> group >= 0 ? 1 + group : numberOf(symbol.section());
        };
    }

    private void addTable(String name, Traits traits, byte[] contents, int link, int info) {
        add(name(name), traits, contents, contents.length, Integer.BYTES, link, info, 0);
    }

    private void add(
            int name, Traits traits, byte[] contents, int size, int alignment, int link, int info, int address) {
        ByteBuffer header = buffer(Elf.SECTION_HEADER_BYTES);
        header.putInt(name).putInt(traits.type()).putInt(traits.flags()).putInt(address);
        header.putInt(append(contents)).putInt(size).putInt(link).putInt(info);
        headers.writeBytes(header.putInt(alignment).putInt(traits.entrySize()).array());
    }

    /** Adds bytes to the file, and returns their offset. */
    private int append(byte[] bytes) {
        body.writeBytes(new byte[-body.size() & (Long.BYTES - 1)]);
        body.writeBytes(bytes);
        return body.size() - bytes.length;
    }

    private int name(String name) {
        int offset = names.size();
        names.writeBytes((name + '\0').getBytes(UTF_8));
        return offset;
    }

    private int sectionCount() {
        return headers.size() / Elf.SECTION_HEADER_BYTES;
    }

    private static ByteBuffer buffer(int size) {
        return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
    }
}
