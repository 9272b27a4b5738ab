package hvx.sim.debug;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import hvx.core.api.Location;
import hvx.core.elf.DebugSection;
import hvx.core.elf.ElfWriter;
import hvx.core.elf.ObjectFile;
import hvx.core.elf.Section;
import hvx.core.elf.Symbol;
import hvx.core.source.SourceText;
import hvx.sim.dwarf.DebugModule;
import hvx.sim.dwarf.LineRow;
import hvx.sim.link.ImageSymbol;
import hvx.sim.memory.AddressSpace;
import hvx.sim.memory.LittleEndian;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/**
 * Writes a module's symbols and debug information as a file of their own. LLDB keeps only the last row of an address,
 * and would find no code for a line that always shares its packets, so the other rows go in one more compilation unit.
 */
public final class SymbolsForDebugger {
    private static final int VERSION = 4;

    /** {@code jumpr r31}, which is all that a debugger sees a routine do. */
    private static final int RETURN = 0x529fc000;

    /**
     * A compilation unit without children, with a name, a line table, and a range of addresses. That holds no code, or
     * else LLDB would take this unit for the owner of the packets.
     */
    private static final byte[] ABBREVIATIONS = {1, 0x11, 0, 0x03, 0x08, 0x10, 0x17, 0x11, 0x01, 0x12, 0x06, 0, 0, 0};

    /** Steps of a byte, statements by default, a range for special opcodes, and the standard ones' operands. */
    private static final byte[] LINE_PARAMETERS = {1, 1, 1, 0, 1, 13, 0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 1};

    private final Map<String, ByteArrayOutputStream> tables = new LinkedHashMap<>();
    private final Map<String, Integer> fileNumbers = new LinkedHashMap<>();
    private final ByteArrayOutputStream program = new ByteArrayOutputStream();

    private SymbolsForDebugger() {}

    /** The routines are those that the simulator supplies, which get names here. */
    public static byte[] write(DebugModule module, List<ImageSymbol> routines) {
        ObjectFile file = module.file();
        SymbolsForDebugger writer = new SymbolsForDebugger();
        file.sections().stream()
                .filter(section -> DebugSection.isNamed(section.name()))
                .forEach(section -> writer.table(DebugSection.plainName(section.name()))
                        .writeBytes(DebugSection.contents(section)));
        module.forEachRow((row, address) -> {
            List<LineRow> rows = module.rowsAt(address);
            String last = SourceText.fileAndLine(rows.get(rows.size() - 1).location());
            // Without a column, it is the row that opens a function.
            if (row.isStatement()
                    && row.location().column() > 0
                    && !SourceText.fileAndLine(row.location()).equals(last)) {
                writer.addRow(row.location(), address - module.bias());
            }
        });
        writer.addUnit();
        MutableList<Section> sections = Lists.mutable.withAll(file.sections()).collect(writer::plain);
        MutableList<Symbol> symbols = Lists.mutable.withAll(file.symbols()).select(symbol -> symbol.section() >= 0);
        Section.Traits code = new Section.Traits(Section.PROGRAM_BITS, Section.ALLOCATE | Section.EXECUTE, 0);
        for (ImageSymbol routine : routines) {
            int address = routine.address() - module.bias();
            symbols.add(new Symbol(
                    routine.name(),
                    sections.size(),
                    address,
                    Integer.BYTES,
                    Symbol.Binding.GLOBAL,
                    Symbol.Type.FUNCTION,
                    0));
            sections.add(Section.of(".supplied", code, address, Integer.BYTES, word(RETURN)));
        }
        return ElfWriter.write(new ObjectFile(
                file.name(), ObjectFile.Kind.EXECUTABLE, file.cpu(), 0, 0, sections, symbols, List.of()));
    }

    private ByteArrayOutputStream table(String name) {
        return tables.computeIfAbsent(name, absent -> new ByteArrayOutputStream());
    }

    /** Tables that point to others, as those of dynamic linking do, become mere bytes. */
    private Section plain(Section section) {
        String name = DebugSection.plainName(section.name());
        if (DebugSection.isNamed(name)) {
            return Section.of(
                    name,
                    new Section.Traits(Section.PROGRAM_BITS, 0, 0),
                    0,
                    1,
                    table(name).toByteArray());
        }
        int flags =
                section.traits().flags() & (Section.ALLOCATE | Section.WRITE | Section.EXECUTE | Section.THREAD_LOCAL);
        return section.traits().type() == Section.NO_BITS
                ? section.linkedAt(section.address(), section.contents())
                : Section.of(
                        name,
                        new Section.Traits(Section.PROGRAM_BITS, flags, 0),
                        section.address(),
                        section.alignment(),
                        section.contents());
    }

    /** A sequence of its own: it sets the address, the file and the line, adds a row, and ends a word later. */
    private void addRow(Location location, int address) {
        fileNumbers.putIfAbsent(location.file(), fileNumbers.size() + 1);
        program.writeBytes(new byte[] {0, 1 + Integer.BYTES, 2});
        program.writeBytes(word(address));
        addOperation(4, requireNonNull(fileNumbers.get(location.file())));
        addOperation(3, Math.max(0, location.line() - 1));
        program.writeBytes(new byte[] {1, 2, Integer.BYTES, 0, 1, 1});
    }

    /** Five bytes of LEB128 hold a positive number, be it read with a sign or without. */
    private void addOperation(int opcode, int operand) {
        program.write(opcode);
        for (int shift = 0; shift < Integer.SIZE; shift += 7) {
            program.write((operand >> shift & 0x7f) | (shift + 7 < Integer.SIZE ? 0x80 : 0));
        }
    }

    private void addUnit() {
        if (fileNumbers.isEmpty()) {
            return;
        }
        // No folders, and then each file with a zero for its folder, its time and its size.
        String names = fileNumbers.keySet().stream()
                .map(file -> SourceText.join(Path.of("").toAbsolutePath().toString(), file) + "\0\0\0\0")
                .collect(joining("", "\0", "\0"));
        byte[] version = LittleEndian.of(VERSION, Short.BYTES);
        table(".debug_info")
                .writeBytes(withLength(
                        version,
                        word(table(".debug_abbrev").size()),
                        new byte[] {Integer.BYTES, 1},
                        "<shared packets>\0".getBytes(UTF_8),
                        word(table(".debug_line").size()),
                        word(AddressSpace.STACK),
                        word(1)));
        table(".debug_abbrev").writeBytes(ABBREVIATIONS);
        table(".debug_line")
                .writeBytes(
                        withLength(version, withLength(LINE_PARAMETERS, names.getBytes(UTF_8)), program.toByteArray()));
    }

    private static byte[] withLength(byte[]... parts) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        bytes.writeBytes(word(Stream.of(parts).mapToInt(part -> part.length).sum()));
        Stream.of(parts).forEach(bytes::writeBytes);
        return bytes.toByteArray();
    }

    private static byte[] word(int value) {
        return LittleEndian.of(value, Integer.BYTES);
    }
}
