package hvx.sim.dwarf;

import hvx.core.elf.ObjectFile;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The debug information of one linked file, at the addresses where the file was loaded. Nothing is read before the
 * first question, and what is damaged or unknown is left out of the answers. Threads may share it.
 */
public final class DebugModule {
    private final Supplier<ObjectFile> source;
    private final int bias;
    private @Nullable Tables tables;

    private record Tables(
            ObjectFile file, DwarfSections sections, NavigableMap<Long, List<LineRow>> rows, FunctionScopes scopes) {}

    /** The bias is how far the file lies above the addresses that it states. */
    public DebugModule(Supplier<ObjectFile> source, int bias) {
        this.source = source;
        this.bias = bias;
    }

    public ObjectFile file() {
        return tables().file;
    }

    public int bias() {
        return bias;
    }

    public boolean holdsCode(int address) {
        return tables().sections.isCode(stated(address));
    }

    /** The rows that cover an address, in their order. The last is the one that stands for the packet. */
    public List<LineRow> rowsAt(int address) {
        Map.Entry<Long, List<LineRow>> found = tables().rows.floorEntry(stated(address));
        if (found == null || found.getValue().isEmpty()) {
            return List.of();
        }
        List<LineRow> rows = found.getValue();
        return found.getKey() == stated(address) ? rows : rows.subList(rows.size() - 1, rows.size());
    }

    /** Gives every row, with the address at which it starts. */
    public void forEachRow(ObjIntConsumer<LineRow> action) {
        tables().rows.forEach((address, rows) -> rows.forEach(row -> action.accept(row, address.intValue() + bias)));
    }

    /** The function that one of an address's rows lies in, and those that it was inlined into. */
    public List<SourceFrame> frames(int address, LineRow row) {
        return tables().scopes.frames(stated(address), row);
    }

    public synchronized Optional<UnwindRule> unwindRule(int address) {
        Stream<UnwindTable> loaded = file().sections().stream()
                .filter(section -> section.name().equals(".eh_frame"))
                .map(section -> new UnwindTable(() -> new DwarfCursor(section.contents()), true, section.address()));
        return Stream.concat(Stream.of(new UnwindTable(() -> tables().sections.open("frame"), false, 0)), loaded)
                .flatMap(table -> table.at(address - bias).stream())
                .findFirst();
    }

    private long stated(int address) {
        return Integer.toUnsignedLong(address - bias);
    }

    private synchronized Tables tables() {
        if (tables == null) {
            ObjectFile file = source.get();
            Tables read = new Tables(file, new DwarfSections(file), new TreeMap<>(), new FunctionScopes());
            read.sections.open("info").forEachUnit((in, start) -> add(new DwarfUnit(read.sections, in, start), read));
            tables = read;
        }
        return tables;
    }

    private static void add(DwarfUnit unit, Tables to) {
        long offset = unit.root
                .find(DwarfEntry.LINE_TABLE)
                .orElseThrow(DamagedDwarf::new)
                .number();
        LineProgram lines =
                new LineProgram(unit, to.sections.open("line").skip(offset).unit());
        lines.run(sequence -> {
            if (to.sections.isCode(sequence.firstKey())) {
                // One sequence may end where another starts.
                sequence.forEach(
                        (address, rows) -> to.rows.merge(address, rows, (old, next) -> old.isEmpty() ? next : old));
            }
        });
        to.scopes.add(to.sections, unit, lines);
    }
}
