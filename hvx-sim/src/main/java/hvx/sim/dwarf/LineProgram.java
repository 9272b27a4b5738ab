package hvx.sim.dwarf;

import hvx.core.api.Location;
import hvx.core.source.SourceText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Runs one unit's line program (DWARF 5, 6.2). */
final class LineProgram {
    private static final int PATH = 1;
    private static final int DIRECTORY_INDEX = 2;

    private record NamedEntry(String name, long directory) {}

    private final DwarfUnit unit;
    private final DwarfCursor in;
    private final int version;
    private final int addressStep;
    private final boolean startsAsStatement;
    private final int lineBase;
    private final int lineRange;
    private final int[] operandCounts;
    private final List<String> directories = new ArrayList<>();
    private final List<String> files = new ArrayList<>();

    private NavigableMap<Long, List<LineRow>> sequence = new TreeMap<>();
    private long address;
    private long file;
    private int line;
    private int column;
    private int discriminator;
    private boolean isStatement;

    LineProgram(DwarfUnit unit, DwarfCursor in) {
        this.unit = unit;
        this.in = in;
        version = (int) in.number(2);
        DwarfCursor header = in.take(in.skip(version == 5 ? 2 : 0).offset());
        addressStep = header.octet();
        startsAsStatement = header.skip(version >= 4 ? 1 : 0).octet() != 0;
        lineBase = (byte) header.octet();
        lineRange = header.octet();
        operandCounts = new int[header.octet()];
        if (version < 2 || version > 5 || lineRange == 0) {
            throw new DamagedDwarf();
        }
        Arrays.setAll(operandCounts, opcode -> opcode == 0 ? 0 : header.octet());
        String home = unit.root.find(DwarfEntry.DIRECTORY).map(unit::text).orElse("");
        if (version == 5) {
            entries(header).forEach(entry -> directories.add(SourceText.join(home, entry.name)));
            entries(header).forEach(this::addFile);
        } else {
            readOlderNames(header, home);
        }
    }

    private List<NamedEntry> entries(DwarfCursor header) {
        long[] kindsAndForms = new long[2 * header.octet()];
        Arrays.setAll(kindsAndForms, index -> header.unsigned());
        List<NamedEntry> entries = new ArrayList<>();
        for (long left = header.unsigned(); left > 0; left--) {
            int start = header.position();
            String name = "";
            long directory = 0;
            for (int at = 0; at < kindsAndForms.length; at += 2) {
                FormValue value = FormValue.read(header, kindsAndForms[at + 1], version);
                name = kindsAndForms[at] == PATH ? unit.text(value) : name;
                directory = kindsAndForms[at] == DIRECTORY_INDEX ? value.number() : directory;
            }
            if (header.position() == start) {
                throw new DamagedDwarf();
            }
            entries.add(new NamedEntry(name, directory));
        }
        return entries;
    }

    /** These lists count from 1, and end with an empty name. */
    private void readOlderNames(DwarfCursor header, String home) {
        directories.add(home);
        for (String name = header.string(); !name.isEmpty(); name = header.string()) {
            directories.add(SourceText.join(home, name));
        }
        files.add("");
        for (String name = header.string(); !name.isEmpty(); name = header.string()) {
            addFile(new NamedEntry(name, header.unsigned()));
            // Its time and its size.
            header.unsigned();
            header.unsigned();
        }
    }

    private void addFile(NamedEntry entry) {
        files.add(SourceText.shortPath(nameAt(directories, entry.directory), entry.name));
    }

    private static String nameAt(List<String> names, long index) {
        return index >= 0 && index < names.size() ? names.get((int) index) : "";
    }

    Location location(long fileIndex, int lineNumber, int columnNumber) {
        String name = nameAt(files, fileIndex);
        return new Location(name, name.isEmpty() ? 0 : Math.max(0, lineNumber), columnNumber);
    }

    /** Gives the rows of each sequence by address. The address after its last packet has none. */
    void run(Consumer<NavigableMap<Long, List<LineRow>>> sequences) {
        restart();
        while (in.hasMore()) {
            int opcode = in.octet();
            if (opcode == 0) {
                extended(in.take(in.unsigned()), sequences);
            } else if (opcode < operandCounts.length) {
                standard(opcode);
            } else {
                advance((opcode - operandCounts.length) / lineRange);
                line += lineBase + (opcode - operandCounts.length) % lineRange;
                addRow();
            }
        }
    }

    private void standard(int opcode) {
        switch (opcode) {
            case 1 -> addRow();
            case 2 -> advance(in.unsigned());
            case 3 -> line += (int) in.signed();
            case 4 -> file = in.unsigned();
            case 5 -> column = (int) in.unsigned();
            case 6 -> isStatement = !isStatement;
            case 8 -> advance((255 - operandCounts.length) / lineRange);
            case 9 -> address += in.number(2);
            default -> {
                for (int left = operandCounts[opcode]; left > 0; left--) {
                    in.unsigned();
                }
            }
        }
    }

    private void extended(DwarfCursor operation, Consumer<NavigableMap<Long, List<LineRow>>> sequences) {
        switch (operation.octet()) {
            case 1 -> {
                sequence.put(address, List.of());
                sequences.accept(sequence);
                restart();
            }
            case 2 -> address = operation.number(Integer.BYTES);
            case 3 -> addFile(new NamedEntry(operation.string(), operation.unsigned()));
            case 4 -> discriminator = (int) operation.unsigned();
            default -> {}
        }
    }

    private void advance(long operations) {
        address += operations * addressStep;
    }

    private void addRow() {
        sequence.computeIfAbsent(address, absent -> new ArrayList<>(1))
                .add(new LineRow(location(file, line, column), isStatement, discriminator));
        discriminator = 0;
    }

    private void restart() {
        sequence = new TreeMap<>();
        address = 0;
        file = 1;
        line = 1;
        column = 0;
        isStatement = startsAsStatement;
    }
}
