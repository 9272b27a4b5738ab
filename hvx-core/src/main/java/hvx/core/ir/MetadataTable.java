package hvx.core.ir;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/** A module's numbered metadata nodes, kept as text: {@code !5} maps to what follows {@code !5 =}. */
public final class MetadataTable {
    private static final Pattern REFERENCE = Pattern.compile("\"[^\"]*\"|!\\d+");

    private final Map<String, String> nodes = new ConcurrentHashMap<>();
    private final Map<String, String> added = new LinkedHashMap<>();
    private final Map<String, String> named = new LinkedHashMap<>();
    private final Map<String, DebugNode> parsed = new ConcurrentHashMap<>();
    private long nextNumber;

    public void define(int number, String text) {
        nodes.put("!" + number, text);
        nextNumber = Math.max(nextNumber, number + 1L);
    }

    /** Takes {@code !name = text}. */
    public void define(String name, String text) {
        named.merge(name, text, String::concat);
    }

    /** The names of the named metadata, such as {@code llvm.ident}, in the order of the text. */
    public List<String> names() {
        return List.copyOf(named.keySet());
    }

    /** The nodes that named metadata lists. */
    public MutableList<String> named(String name) {
        return references(named.getOrDefault(name, ""));
    }

    /** The strings in a node, with their escapes. */
    public MutableList<String> strings(String node) {
        return tokens(node)
                .select(found -> found.startsWith("\""))
                .collect(found -> found.substring(1, found.length() - 1));
    }

    /** The names of the module flags. */
    public MutableList<String> flags() {
        return named("llvm.module.flags").flatCollect(node -> strings(node).take(1));
    }

    /** Adds a node, whose text is made from its own name so that it can refer to itself, and returns that name. */
    public synchronized String add(UnaryOperator<String> text) {
        String name = "!" + nextNumber++;
        nodes.put(name, text.apply(name));
        added.put(name, nodes.get(name));
        return name;
    }

    /** The nodes that the input did not have. */
    public Map<String, String> added() {
        return new LinkedHashMap<>(added);
    }

    public Optional<String> text(String node) {
        return Optional.ofNullable(nodes.get(node));
    }

    /** The node of this name, or the one that is written out here. Anything else is {@link DebugNode#NONE}. */
    public DebugNode node(String reference) {
        return reference.startsWith("!")
                ? parsed.computeIfAbsent(
                        reference, name -> new DebugNode(this, name, text(name).orElse(name)))
                : DebugNode.NONE;
    }

    /** The numbered nodes of a kind, in order. */
    public MutableList<DebugNode> nodesOf(String kind) {
        return Lists.mutable
                .withAll(nodes.keySet())
                .select(name -> text(name).orElseThrow().contains(kind))
                .sortThisByLong(name -> Long.parseLong(name.substring(1)))
                .collect(this::node)
                .select(node -> node.is(kind));
    }

    /** The value of a module flag that is a number, or else zero. */
    public long flag(String name) {
        return named("llvm.module.flags")
                .detectOptional(node -> strings(node).indexOf(name) == 0)
                .map(flag -> DebugNode.number(node(flag).items().toList(), 2))
                .orElse(0L);
    }

    /** The nodes that this one names, in order. */
    public MutableList<String> references(String node) {
        return tokens(node).select(found -> found.startsWith("!"));
    }

    private MutableList<String> tokens(String node) {
        return Lists.mutable.fromStream(
                REFERENCE.matcher(text(node).orElse(node)).results().map(MatchResult::group));
    }
}
