package hvx.sim.dwarf;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.eclipse.collections.api.factory.primitive.LongObjectMaps;
import org.eclipse.collections.api.map.primitive.MutableIntObjectMap;
import org.eclipse.collections.api.map.primitive.MutableLongObjectMap;

/** A compilation unit: it reads its entries, and looks up what their attributes point to. */
final class DwarfUnit {
    private static final int FULL_UNIT = 1;
    private static final int PARTIAL_UNIT = 3;
    private static final int SKELETON_UNIT = 4;

    /** The addresses from one up to the one before the other. */
    record Range(long start, long end) {
        boolean contains(long address) {
            return address >= start && address < end;
        }
    }

    private record Field(int attribute, long form, long constant) {}

    private record Abbreviation(long tag, boolean hasChildren, List<Field> fields) {}

    final int start;
    final DwarfEntry root;
    private final DwarfSections sections;
    private final DwarfCursor in;
    private final int version;
    private final MutableLongObjectMap<Abbreviation> abbreviations = LongObjectMaps.mutable.empty();

    /** Reads the header and the first entry. A unit of types has no code, and counts as unknown. */
    DwarfUnit(DwarfSections sections, DwarfCursor in, int start) {
        this.sections = sections;
        this.in = in;
        this.start = start;
        this.version = (int) in.number(2);
        int kind = version == 5 ? in.octet() : FULL_UNIT;
        int addressBytes = version == 5 ? in.octet() : 0;
        long table = in.offset();
        addressBytes = version == 5 ? addressBytes : in.octet();
        if (version < 2
                || version > 5
                || addressBytes != Integer.BYTES
                || (kind != FULL_UNIT && kind != PARTIAL_UNIT && kind != SKELETON_UNIT)) {
            throw new DamagedDwarf();
        }
        in.skip(kind == SKELETON_UNIT ? Long.BYTES : 0);
        readAbbreviations(sections.open("abbrev").skip(table));
        this.root = next().orElseThrow(DamagedDwarf::new);
    }

    private void readAbbreviations(DwarfCursor table) {
        for (long code = table.unsigned(); code != 0; code = table.unsigned()) {
            Abbreviation abbreviation = new Abbreviation(table.unsigned(), table.octet() != 0, new ArrayList<>());
            for (long attribute = table.unsigned(), form = table.unsigned();
                    form != 0;
                    attribute = table.unsigned(), form = table.unsigned()) {
                long constant = form == FormValue.IMPLICIT_CONSTANT ? table.signed() : 0;
                abbreviation.fields.add(new Field((int) attribute, form, constant));
            }
            abbreviations.put(code, abbreviation);
        }
    }

    boolean hasMore() {
        return in.hasMore();
    }

    /** The offset of the next entry. */
    int position() {
        return in.position();
    }

    /** Empty at the end of a list of children. */
    Optional<DwarfEntry> next() {
        long code = in.unsigned();
        if (code == 0) {
            return Optional.empty();
        }
        Abbreviation abbreviation = Optional.ofNullable(abbreviations.get(code)).orElseThrow(DamagedDwarf::new);
        MutableIntObjectMap<FormValue> attributes = IntObjectMaps.mutable.empty();
        for (Field field : abbreviation.fields) {
            attributes.put(
                    field.attribute,
                    field.form == FormValue.IMPLICIT_CONSTANT
                            ? FormValue.of(FormValue.Meaning.CONSTANT, field.constant)
                            : FormValue.read(in, field.form, version));
        }
        return Optional.of(new DwarfEntry(abbreviation.tag, abbreviation.hasChildren, attributes));
    }

    String text(FormValue value) {
        return switch (value.meaning()) {
            case STRING_OFFSET -> sections.open("str").skip(value.number()).string();
            case LINE_STRING_OFFSET ->
                sections.open("line_str").skip(value.number()).string();
            case STRING_INDEX ->
                sections.open("str")
                        .skip(element("str_offsets", DwarfEntry.STRINGS_BASE, value.number(), in.offsetBytes))
                        .string();
            default -> value.text();
        };
    }

    /** Where an entry has code. */
    List<Range> ranges(DwarfEntry entry) {
        FormValue list = entry.find(DwarfEntry.RANGES).orElse(null);
        if (list == null) {
            long low = lowAddress(entry);
            return entry.find(DwarfEntry.HIGH_PC).stream()
                    .map(high ->
                            new Range(low, address(high) + (high.meaning() == FormValue.Meaning.CONSTANT ? low : 0)))
                    .toList();
        } else if (version < 5) {
            return pairs(sections.open("ranges").skip(list.number()));
        }
        long offset = list.meaning() == FormValue.Meaning.LIST_INDEX
                ? root.number(DwarfEntry.RANGES_BASE)
                        + element("rnglists", DwarfEntry.RANGES_BASE, list.number(), in.offsetBytes)
                : list.number();
        return rangeList(sections.open("rnglists").skip(offset));
    }

    private List<Range> pairs(DwarfCursor list) {
        List<Range> ranges = new ArrayList<>();
        long base = lowAddress(root);
        for (long from = list.number(4), to = list.number(4);
                (from | to) != 0;
                from = list.number(4), to = list.number(4)) {
            if ((int) from == -1) {
                base = to;
            } else {
                ranges.add(new Range(base + from, base + to));
            }
        }
        return ranges;
    }

    /** The kinds of entry are those of DWARF 5, 7.25. */
    private List<Range> rangeList(DwarfCursor list) {
        List<Range> ranges = new ArrayList<>();
        long base = lowAddress(root);
        for (int kind = list.octet(); kind != 0; kind = list.octet()) {
            long first = kind <= 3 ? indexed(list.unsigned()) : kind == 4 ? base + list.unsigned() : list.number(4);
            switch (kind) {
                case 1, 5 -> base = first;
                case 2 -> ranges.add(new Range(first, indexed(list.unsigned())));
                case 3, 7 -> ranges.add(new Range(first, first + list.unsigned()));
                case 4 -> ranges.add(new Range(first, base + list.unsigned()));
                case 6 -> ranges.add(new Range(first, list.number(4)));
                default -> throw new DamagedDwarf();
            }
        }
        return ranges;
    }

    private long lowAddress(DwarfEntry entry) {
        return entry.find(DwarfEntry.LOW_PC).map(this::address).orElse(0L);
    }

    private long address(FormValue value) {
        return value.meaning() == FormValue.Meaning.ADDRESS_INDEX ? indexed(value.number()) : value.number();
    }

    private long indexed(long index) {
        return element("addr", DwarfEntry.ADDRESSES_BASE, index, Integer.BYTES);
    }

    private long element(String section, int base, long index, int size) {
        return sections.open(section).skip(root.number(base) + index * size).number(size);
    }
}
