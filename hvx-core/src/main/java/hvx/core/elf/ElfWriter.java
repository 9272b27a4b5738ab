package hvx.core.elf;

import static java.nio.charset.StandardCharsets.UTF_8;

import hvx.core.elf.Section.Traits;
import hvx.core.elf.Symbol.Binding;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Writes a relocatable object: its sections, their relocation tables, the symbols, and one table of names. */
@SuppressWarnings("ByteBufferBackingArray") // Every buffer comes from allocate().
public final class ElfWriter {
    /** The most sections that a file can have, if each has a relocation table. */
    public static final int MAX_SECTIONS = Elf.FIRST_RESERVED_SECTION / 2 - 2;

    private static final int INFO_IS_SECTION = 0x40;

    private final ObjectFile object;
    private final ByteArrayOutputStream body = new ByteArrayOutputStream();
    private final ByteArrayOutputStream headers = new ByteArrayOutputStream();
    private final ByteArrayOutputStream names = new ByteArrayOutputStream();

    /** The indexes of the symbols in the file's order, which has the local ones first. */
    private final List<Integer> symbolOrder;

    private final int[] symbolNumbers;

    private ElfWriter(ObjectFile object) {
        this.object = object;
        symbolOrder = IntStream.range(0, object.symbols().size())
                .boxed()
                .sorted(Comparator.comparing(
                        index -> object.symbols().get(index).binding() != Binding.LOCAL))
                .toList();
        symbolNumbers = new int[symbolOrder.size()];
        for (int place = 0; place < symbolNumbers.length; place++) {
            symbolNumbers[symbolOrder.get(place)] = place + 1;
        }
    }

    public static byte[] write(ObjectFile object) {
        return new ElfWriter(object).write();
    }

    private byte[] write() {
        List<Section> sections = object.sections();
        names.write(0);
        body.writeBytes(new byte[Elf.HEADER_BYTES]);
        headers.writeBytes(new byte[Elf.SECTION_HEADER_BYTES]);
        for (Section section : sections) {
            add(name(section.name()), section.traits(), section.contents(), section.size(), section.alignment(), 0, 0);
        }
        int symbolTable = sectionCount()
                + (int) sections.stream()
                        .filter(section -> !section.relocations().isEmpty())
                        .count();
        for (int i = 0; i < sections.size(); i++) {
            if (!sections.get(i).relocations().isEmpty()) {
                Traits traits = new Traits(Elf.RELOCATION_TABLE, INFO_IS_SECTION, Elf.RELOCATION_BYTES);
                addTable(".rela" + sections.get(i).name(), traits, relocations(sections.get(i)), symbolTable, i + 1);
            }
        }
        int locals = (int) object.symbols().stream()
                .filter(symbol -> symbol.binding() == Binding.LOCAL)
                .count();
        addTable(".symtab", new Traits(Elf.SYMBOL_TABLE, 0, Elf.SYMBOL_BYTES), symbols(), symbolTable + 1, locals + 1);
        int ownName = name(".strtab");
        add(ownName, new Traits(Elf.STRING_TABLE, 0, 0), names.toByteArray(), names.size(), 1, 0, 0);
        int headersOffset = append(headers.toByteArray());
        return withHeader(body.toByteArray(), headersOffset);
    }

    private byte[] withHeader(byte[] file, int headersOffset) {
        ByteBuffer header = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN);
        header.putInt(Elf.MAGIC)
                .put((byte) Elf.CLASS_32)
                .put((byte) Elf.LITTLE_ENDIAN)
                .put((byte) 1);
        header.putShort(16, (short) 1).putShort(18, (short) Elf.HEXAGON).putInt(20, 1);
        header.putInt(32, headersOffset)
                .putInt(36, Integer.parseInt(Integer.toString(object.cpu().number()), 16));
        header.putShort(40, (short) Elf.HEADER_BYTES).putShort(46, (short) Elf.SECTION_HEADER_BYTES);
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
            Symbol symbol = object.symbols().get(index);
            int section =
                    switch (symbol.section()) {
                        case Symbol.UNDEFINED -> 0;
                        case Symbol.ABSOLUTE -> Elf.ABSOLUTE_SECTION;
                        case Symbol.COMMON -> Elf.COMMON_SECTION;
                        default -> symbol.section() + 1;
                    };
            table.putInt(symbol.type() == Symbol.Type.SECTION ? 0 : name(symbol.name()));
            table.putInt(symbol.value()).putInt(symbol.size());
            table.put((byte) (Elf.BINDINGS.indexOf(symbol.binding()) << 4 | Elf.TYPES.indexOf(symbol.type())));
            table.put((byte) symbol.visibility()).putShort((short) section);
        }
        return table.array();
    }

    private void addTable(String name, Traits traits, byte[] contents, int link, int info) {
        add(name(name), traits, contents, contents.length, Integer.BYTES, link, info);
    }

    private void add(int name, Traits traits, byte[] contents, int size, int alignment, int link, int info) {
        ByteBuffer header = buffer(Elf.SECTION_HEADER_BYTES);
        header.putInt(name).putInt(traits.type()).putInt(traits.flags()).putInt(0);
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
