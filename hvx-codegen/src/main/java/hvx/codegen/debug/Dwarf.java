package hvx.codegen.debug;

import static java.util.Objects.requireNonNull;

import hvx.core.isa.TableFile;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The codes that {@code dwarf.table} gives to names such as {@code DW_TAG_member}. */
final class Dwarf {
    private static final Map<String, Integer> CODES = read();

    private Dwarf() {}

    static boolean has(String name) {
        return CODES.containsKey(name);
    }

    static int code(String name) {
        return requireNonNull(CODES.get(name), name);
    }

    private static Map<String, Integer> read() {
        Map<String, Integer> codes = new HashMap<>();
        for (List<String> row : TableFile.rows(Dwarf.class, "dwarf.table")) {
            for (String word : TableFile.words(row.get(1))) {
                String[] sides = word.split("=", 2);
                codes.put(row.get(0) + sides[0], Integer.decode(sides[1]));
            }
        }
        return codes;
    }
}
