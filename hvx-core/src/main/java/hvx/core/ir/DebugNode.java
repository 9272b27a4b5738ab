package hvx.core.ir;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;

/**
 * A node of debug information, such as {@code !DILocation(line: 3, scope: !7)}, or a tuple. A field that is missing
 * reads as empty, as zero or as {@link #NONE}, as it does in LLVM.
 */
public final class DebugNode {
    private static final Pattern NUMBER = Pattern.compile("-?\\d{1,80}");

    public static final DebugNode NONE = new DebugNode(new MetadataTable(), "null", "");

    private final MetadataTable table;
    private final String name;
    private final String kind;
    private final MutableList<String> items = Lists.mutable.empty();
    private final Map<String, String> fields = new HashMap<>();

    DebugNode(MetadataTable table, String name, String text) {
        this.table = table;
        this.name = name;
        int start = 0;
        while (start < text.length() && text.charAt(start) != '(' && text.charAt(start) != '{') {
            start++;
        }
        this.kind = text.substring(text.lastIndexOf('!', start) + 1, start).strip();
        split(text, start + 1);
    }

    private void split(String text, int from) {
        int depth = 0;
        int start = from;
        for (int at = from; at < text.length(); at++) {
            char next = text.charAt(at);
            depth += next == '(' || next == '{' ? 1 : next == ')' || next == '}' ? -1 : 0;
            if (next == '"') {
                at = Math.max(at, text.indexOf('"', at + 1));
            } else if (depth < 0 || (depth == 0 && next == ',')) {
                add(text.substring(start, at).strip());
                start = at + 1;
            }
        }
    }

    private void add(String item) {
        int colon = item.indexOf(':');
        if (colon > 0 && Character.isLetter(item.charAt(0))) {
            fields.put(
                    item.substring(0, colon).strip(), item.substring(colon + 1).strip());
        } else if (!item.isEmpty()) {
            items.add(item);
        }
    }

    /** Such as {@code DILocation}; empty for a tuple. */
    public String kind() {
        return kind;
    }

    public boolean is(String wanted) {
        return kind.equals(wanted);
    }

    public boolean exists() {
        return !equals(NONE);
    }

    public boolean has(String field) {
        return fields.containsKey(field);
    }

    /** A field as it is written. A string comes without its quotes, and with its escapes. */
    public String text(String field) {
        String text = fields.getOrDefault(field, "");
        return text.length() > 1 && text.startsWith("\"") ? text.substring(1, text.length() - 1) : text;
    }

    public long number(String field) {
        return number(List.of(text(field)), 0);
    }

    /** The low 64 bits of the number that ends a word, as in {@code 7} and {@code i32 -7}; or else zero. */
    public static long number(List<String> words, int index) {
        String word = index < words.size() ? words.get(index) : "";
        String digits = word.substring(word.lastIndexOf(' ') + 1);
        return NUMBER.matcher(digits).matches() ? new BigInteger(digits).longValue() : digits.equals("true") ? 1 : 0;
    }

    /** Whether this is one of its flags, or a field that is true. */
    public boolean isSet(String flag) {
        return text(flag).equals("true")
                || Stream.of("flags", "spFlags")
                        .map(this::text)
                        .anyMatch(all -> all.contains(flag)
                                && List.of(all.split(" *\\| *", -1)).contains(flag));
    }

    public DebugNode node(String field) {
        return table.node(fields.getOrDefault(field, ""));
    }

    /** What has no name: the elements of a tuple, or the words of an expression. */
    public ListIterable<String> items() {
        return items;
    }

    public ListIterable<DebugNode> elements() {
        return items.collect(table::node);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other;
    }

    /** That of the name, so that hashed collections iterate alike on every run. */
    @Override
    public int hashCode() {
        return name.hashCode();
    }

    @Override
    public String toString() {
        return name;
    }
}
