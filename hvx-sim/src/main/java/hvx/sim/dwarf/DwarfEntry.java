package hvx.sim.dwarf;

import java.util.Optional;
import org.eclipse.collections.api.map.primitive.IntObjectMap;

/** An entry of {@code .debug_info}, with its attributes by their codes. */
record DwarfEntry(long tag, boolean hasChildren, IntObjectMap<FormValue> attributes) {
    static final int INLINED_SUBROUTINE = 0x1d;
    static final int SUBPROGRAM = 0x2e;

    static final int NAME = 0x03;
    static final int LINE_TABLE = 0x10;
    static final int LOW_PC = 0x11;
    static final int HIGH_PC = 0x12;
    static final int DIRECTORY = 0x1b;
    static final int ABSTRACT_ORIGIN = 0x31;
    static final int SPECIFICATION = 0x47;
    static final int RANGES = 0x55;
    static final int CALL_COLUMN = 0x57;
    static final int CALL_FILE = 0x58;
    static final int CALL_LINE = 0x59;
    static final int STRINGS_BASE = 0x72;
    static final int ADDRESSES_BASE = 0x73;
    static final int RANGES_BASE = 0x74;

    Optional<FormValue> find(int attribute) {
        return Optional.ofNullable(attributes.get(attribute));
    }

    /** Zero if the entry lacks the attribute. */
    long number(int attribute) {
        return find(attribute).map(FormValue::number).orElse(0L);
    }
}
