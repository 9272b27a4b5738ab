package hvx.core.elf;

import hvx.core.api.Cpu;
import java.util.List;
import java.util.OptionalInt;

/**
 * A Hexagon ELF file. Its symbol, string and relocation tables appear as records, and not among the sections.
 *
 * @param vectorBytes known only for assembled source with a stated vector length, as ELF has no place for it
 */
public record ObjectFile(
        String name,
        Kind kind,
        Cpu cpu,
        OptionalInt vectorBytes,
        int entry,
        int programHeaderOffset,
        List<Section> sections,
        List<Symbol> symbols,
        List<Segment> segments) {
    /** What the file is for. */
    public enum Kind {
        RELOCATABLE,
        EXECUTABLE,
        SHARED
    }

    public ObjectFile {
        sections = List.copyOf(sections);
        symbols = List.copyOf(symbols);
        segments = List.copyOf(segments);
    }
}
