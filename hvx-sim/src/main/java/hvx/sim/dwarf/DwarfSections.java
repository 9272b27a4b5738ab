package hvx.sim.dwarf;

import hvx.core.elf.DebugSection;
import hvx.core.elf.ObjectFile;
import java.util.HashMap;
import java.util.Map;

/** The debug sections of a linked file, by what follows {@code .debug_} in their names. */
final class DwarfSections {
    private final ObjectFile file;
    private final Map<String, byte[]> expanded = new HashMap<>();

    DwarfSections(ObjectFile file) {
        this.file = file;
    }

    /** A section that is missing is empty. */
    DwarfCursor open(String name) {
        return new DwarfCursor(expanded.computeIfAbsent(name, absent -> file.sections().stream()
                .filter(section -> DebugSection.plainName(section.name()).equals(".debug_" + name))
                .findFirst()
                .map(DebugSection::contents)
                .orElse(new byte[0])));
    }

    /** A linker leaves the tables of code that it has dropped, with addresses such as 0 and -1. */
    boolean isCode(long address) {
        return file.sections().stream()
                .anyMatch(section -> section.isExecutable()
                        && Integer.compareUnsigned((int) address - section.address(), section.size()) < 0);
    }
}
