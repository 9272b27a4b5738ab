package hvx.testkit.random;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Pieces of a program's text, in order. One that defines a name is printed only if a printed piece mentions the name. */
public final class Definitions {
    private static final Pattern WORD = Pattern.compile("\\w+");

    private final List<String> pieces = new ArrayList<>();
    private final Map<String, List<Integer>> places = new HashMap<>();
    private final List<Integer> roots = new ArrayList<>();

    /** Adds a piece that is always printed. */
    public void add(String text) {
        roots.add(pieces.size());
        pieces.add(text);
    }

    /** A name may have several pieces, such as a declaration and a body. */
    public void define(String name, String text) {
        places.computeIfAbsent(name, key -> new ArrayList<>()).add(pieces.size());
        pieces.add(text);
    }

    /** Replaces the first piece of a name. */
    public void redefine(String name, String text) {
        pieces.set(places.getOrDefault(name, List.of()).get(0), text);
    }

    public boolean defines(String name) {
        return places.containsKey(name);
    }

    /** Each piece ends a line. */
    public String text() {
        BitSet printed = new BitSet();
        Deque<Integer> pending = new ArrayDeque<>(roots);
        while (!pending.isEmpty()) {
            int place = pending.pop();
            if (!printed.get(place)) {
                printed.set(place);
                for (Matcher words = WORD.matcher(pieces.get(place)); words.find(); ) {
                    pending.addAll(places.getOrDefault(words.group(), List.of()));
                }
            }
        }
        return printed.stream().mapToObj(place -> pieces.get(place) + "\n").collect(Collectors.joining());
    }
}
