package hvx.core.elf;

import hvx.core.api.Cpu;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;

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

    /** The symbols that must lie among the small data. */
    public Set<String> namesReachedFromGp() {
        return sections.stream()
                .flatMap(section -> section.relocations().stream())
                .filter(relocation -> relocation.type().base() == RelocationType.Base.GP_RELATIVE)
                .map(relocation -> symbols.get(relocation.symbol()).name())
                .collect(Collectors.toSet());
    }
}
