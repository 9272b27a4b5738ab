package hvx.core.elf;

import hvx.core.api.Cpu;
import java.util.List;
import java.util.OptionalInt;

/** A Hexagon ELF file. Its groups and its symbol, string and relocation tables appear as records, not as sections. */
public record ObjectFile(
        String name,
        Kind kind,
        Cpu cpu,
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

    /** The length that its notes record, unless they record none, or both. */
    public OptionalInt vectorBytes() {
        List<Integer> lengths = BuildNote.VECTOR_BYTES.valuesIn(sections).stream()
                .filter(bytes -> bytes == 64 || bytes == 128)
                .toList();
        return lengths.size() == 1 ? OptionalInt.of(lengths.get(0)) : OptionalInt.empty();
    }
}
