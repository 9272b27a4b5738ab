package hvx.codegen.debug;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A section of range lists or of location lists, in the form of DWARF 5 (2.17.3 and 2.6.2) or that of DWARF 4. */
final class AddressLists {
    /** A run of a function's packets, and for a location list the expression that holds there. */
    record Entry(
            Extents function, Extents.Run run, @Nullable DebugBytes expression) {}

    private final String section;
    private final String prefix;
    private final int version;
    private final DebugBytes lists = new DebugBytes();
    private int count;

    private AddressLists(String section, String prefix, int version) {
        this.section = section;
        this.prefix = prefix;
        this.version = version;
    }

    static AddressLists ofRanges(int version) {
        return new AddressLists(version < 5 ? ".debug_ranges" : ".debug_rnglists", "DW_RLE_", version);
    }

    static AddressLists ofLocations(int version) {
        return new AddressLists(version < 5 ? ".debug_loc" : ".debug_loclists", "DW_LLE_", version);
    }

    /** Gives an entry the list as an attribute. */
    void attach(Die die, String attribute, List<Entry> entries) {
        String label = ".L" + section + count++;
        die.word(attribute, "sec_offset", label);
        lists.label(label);
        String base = "";
        for (Entry entry : entries) {
            String start = entry.function.label(0);
            if (!base.equals(start)) {
                base = start;
                (version < 5 ? lists.word("-1") : lists.code(prefix + "base_address")).word(start);
            }
            add(
                    entry,
                    entry.function.label(entry.run.first()) + "-" + base,
                    entry.function.label(entry.run.end()) + "-" + base);
        }
        if (version < 5) {
            lists.word("0, 0");
        } else {
            lists.code(prefix + "end_of_list");
        }
    }

    private void add(Entry entry, String from, String to) {
        if (version < 5) {
            // Two zeros would end the list, and empty inline assembly may be all of a function's first run.
            lists.word(entry.run.first() == 0 ? "(" + to + "==0)&4, " + to + "+((" + to + "==0)&4)" : from + ", " + to);
        } else {
            lists.code(prefix + "offset_pair").line("\t.uleb128 " + from + ", " + to);
        }
        if (entry.expression != null) {
            (version < 5 ? lists.half(entry.expression.size()) : lists.unsigned(entry.expression.size()))
                    .add(entry.expression);
        }
    }

    void write(DebugBytes out) {
        String start = ".L" + section + "$start";
        String end = ".L" + section + "$end";
        if (count > 0 && version < 5) {
            out.section(section).add(lists);
        } else if (count > 0) {
            out.section(section)
                    .word(end + "-" + start)
                    .label(start)
                    .half(version)
                    .bytes(Integer.BYTES, 0)
                    .word("0");
            out.add(lists).label(end);
        }
    }
}
