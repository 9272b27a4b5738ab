package hvx.testkit.random;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The numbers that a generator drew, nested as the parts of its program are. A change to one part leaves the numbers of
 * all others in their places.
 *
 * @param label what the part is, such as a statement
 */
public record Rolls(String label, List<Long> numbers, List<Rolls> parts) {
    /** The label of a part that may have any number of parts. */
    static final String LIST = "list";

    static Rolls empty(String label) {
        return new Rolls(label, List.of(), List.of());
    }

    boolean isList() {
        return label.equals(LIST);
    }

    /** The parts and the numbers other than zero, at all depths. */
    long weight() {
        return 1
                + numbers.stream().filter(number -> number != 0).count()
                + parts.stream().mapToLong(Rolls::weight).sum();
    }

    /** The outermost parts with this label, below this one. */
    Stream<Rolls> inner(String wanted) {
        return parts.stream().flatMap(part -> part.label.equals(wanted) ? Stream.of(part) : part.inner(wanted));
    }

    Rolls withNumber(int index, long number) {
        List<Long> changed = new ArrayList<>(numbers);
        changed.set(index, number);
        return new Rolls(label, changed, parts);
    }

    Rolls withParts(int from, int to, List<Rolls> replacement) {
        List<Rolls> changed = new ArrayList<>(parts);
        changed.subList(from, to).clear();
        changed.addAll(from, replacement);
        return new Rolls(label, numbers, changed);
    }

    /** A path has the index of a part at each depth. One that leads nowhere gives an empty part. */
    Rolls at(List<Integer> path) {
        Rolls part = this;
        for (int index : path) {
            part = index < part.parts.size() ? part.parts.get(index) : empty("");
        }
        return part;
    }

    Rolls with(List<Integer> path, Rolls replacement) {
        if (path.isEmpty()) {
            return replacement;
        }
        int index = path.get(0);
        return withParts(index, index + 1, List.of(parts.get(index).with(path.subList(1, path.size()), replacement)));
    }
}
