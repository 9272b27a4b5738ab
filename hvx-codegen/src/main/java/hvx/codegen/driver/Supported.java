package hvx.codegen.driver;

import static java.util.Objects.requireNonNull;

import hvx.core.isa.TableFile;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The kinds of request in {@code supported.table}, which lists all that the back end obeys or knows to be harmless. */
public enum Supported {
    ATTRIBUTE("attribute"),
    FEATURE("feature"),
    KEYWORD("keyword"),
    VARIABLE("variable"),
    METADATA("metadata"),
    MODULE_FLAG("module flag"),
    OPERAND_BUNDLE("operand bundle"),
    FLAG("flag"),
    /** Its requests are written {@code -flag=value}, though clang has them as two words. */
    FLAG_WITH_VALUE("flag with a value"),
    LLVM_OPTION("LLVM option");

    /** @param help empty unless the row refuses */
    private record Entry(boolean isAccepted, String help) {}

    private static final Map<String, Map<String, Entry>> TABLE = read();

    private final String kind;

    Supported(String kind) {
        this.kind = kind;
    }

    /** Why a request cannot be met, if so. It is a name, or {@code name=value}. */
    public Optional<String> refusal(String request) {
        Optional<Entry> entry = find(request.replace(' ', '_'));
        if (entry.filter(Entry::isAccepted).isPresent()) {
            return Optional.empty();
        }
        String named = this == FLAG_WITH_VALUE ? "flag '" + request.replaceFirst("=", " ") : kind + " '" + request;
        return Optional.of("the " + named + "' is not supported"
                + entry.map(row -> ": " + row.help()).orElse(""));
    }

    /** Whether a row has this name, with any value or none. */
    public boolean mentions(String name) {
        return entries().keySet().stream().anyMatch(key -> key.equals(name) || key.startsWith(name + "="));
    }

    private Optional<Entry> find(String request) {
        Map<String, Entry> entries = entries();
        return Optional.ofNullable(entries.getOrDefault(request, entries.get(request.split("=", 2)[0])))
                .or(() -> entries.keySet().stream()
                        .filter(key -> key.endsWith("*") && request.regionMatches(0, key, 0, key.length() - 1))
                        .findFirst()
                        .map(entries::get));
    }

    private Map<String, Entry> entries() {
        return requireNonNull(TABLE.get(kind));
    }

    private static Map<String, Map<String, Entry>> read() {
        Map<String, Map<String, Entry>> table = new HashMap<>();
        for (List<String> row : TableFile.rows(Supported.class, "supported.table")) {
            Entry entry = new Entry(!row.get(1).equals("refused"), row.size() > 3 ? row.get(3) : "");
            for (String name : row.get(2).split(" +", -1)) {
                table.computeIfAbsent(row.get(0), absent -> new LinkedHashMap<>())
                        .put(name, entry);
            }
        }
        return table;
    }
}
