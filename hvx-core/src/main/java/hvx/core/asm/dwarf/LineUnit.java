package hvx.core.asm.dwarf;

import hvx.core.asm.program.Label;
import hvx.core.asm.program.Program;
import hvx.core.asm.program.SectionDraft;
import hvx.core.asm.syntax.AsmToken;
import hvx.core.elf.Section;
import java.util.List;

/**
 * The least compilation unit, in DWARF 4. Tools reach a line table only through a unit, and assembly that is written by
 * hand seldom has one.
 */
record LineUnit(Program program, AsmToken place) {
    private static final String SECTION = ".debug_info";

    // The codes of its one abbreviation: the tag, then each attribute and its form.
    private static final int COMPILE_UNIT = 0x11;
    private static final int[] NAME_AS_STRING = {0x03, 0x08};
    private static final int[] DIRECTORY_AS_STRING = {0x1b, 0x08};
    private static final int[] LINES_AS_OFFSET = {0x10, 0x17};
    private static final int[] BASE_AS_ADDRESS = {0x11, 0x01};
    private static final int[] RANGES_AS_OFFSET = {0x55, 0x17};

    /** Does nothing if the source brings its own, or no section of code has lines. */
    void writeIfMissing(SourceFiles.Entry file, Label lines, List<SectionDraft> located) {
        List<SectionDraft> code = located.stream()
                .filter(section -> section.has(Section.EXECUTE) && section.size > 0)
                .toList();
        if (code.isEmpty() || program.sections().stream().anyMatch(section -> section.name.equals(SECTION))) {
            return;
        }
        TableWriter abbreviations = writer(".debug_abbrev");
        Label shape = abbreviations.here();
        abbreviations
                .bytes(1, COMPILE_UNIT, 0)
                .bytes(NAME_AS_STRING)
                .bytes(DIRECTORY_AS_STRING)
                .bytes(LINES_AS_OFFSET);
        abbreviations
                .bytes(BASE_AS_ADDRESS)
                .bytes(RANGES_AS_OFFSET)
                .bytes(0, 0, 0)
                .flush();

        TableWriter ranges = writer(".debug_ranges");
        Label extent = ranges.here();
        code.forEach(section -> ranges.address(section.start(place)).address(section.end(place)));
        ranges.number(0, Long.BYTES).flush();

        TableWriter unit = writer(SECTION);
        unit.withLength(() -> {
            unit.number(4, Short.BYTES).address(shape).bytes(Integer.BYTES, 1);
            unit.string(file.name())
                    .string(file.directory())
                    .address(lines)
                    .number(0, Integer.BYTES)
                    .address(extent);
        });
    }

    private TableWriter writer(String section) {
        return new TableWriter(program.section(section, place), place);
    }
}
