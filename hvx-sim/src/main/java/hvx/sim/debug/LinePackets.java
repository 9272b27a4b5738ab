package hvx.sim.debug;

import hvx.sim.dwarf.LineRow;
import hvx.sim.link.Image;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.ObjIntConsumer;
import org.eclipse.collections.api.factory.primitive.IntSets;
import org.eclipse.collections.api.set.primitive.IntSet;
import org.eclipse.collections.api.set.primitive.MutableIntSet;

/** Finds the packets of a source line. */
public final class LinePackets {
    private LinePackets() {}

    /** Those at which a statement starts. A packet may have a row for each of several lines, and all of them count. */
    public static IntSet find(Image image, String file, int line) {
        String ending =
                "/" + (file.startsWith(".") ? Path.of(file).toAbsolutePath().normalize() : Path.of(file));
        Map<String, Boolean> matches = new HashMap<>();
        MutableIntSet statements = IntSets.mutable.empty();
        MutableIntSet others = IntSets.mutable.empty();
        NavigableSet<Integer> lines = new TreeSet<>();
        ObjIntConsumer<LineRow> note = (row, address) -> {
            if (row.location().line() > 0
                    && matches.computeIfAbsent(row.location().file(), name -> ends(name, ending))) {
                lines.add(row.location().line());
                if (row.location().line() == line) {
                    (row.isStatement() ? statements : others).add(address);
                }
            }
        };
        image.modules().forEach(module -> module.forEachRow(note));
        image.lines().forEach((address, location) -> note.accept(new LineRow(location, true, 0), address));
        if (lines.isEmpty()) {
            throw new IllegalArgumentException("no code has lines of this file; was it built with -g?");
        } else if (!lines.contains(line)) {
            int nearest = Optional.ofNullable(lines.ceiling(line)).orElseGet(lines::last);
            throw new IllegalArgumentException("this line has no code; line " + nearest + " has");
        }
        return statements.isEmpty() ? others : statements;
    }

    private static boolean ends(String file, String ending) {
        try {
            return ("/" + Path.of(file).toAbsolutePath().normalize()).endsWith(ending);
        } catch (InvalidPathException unnamable) {
            return false;
        }
    }
}
