package hvx.sim.link;

import hvx.core.elf.Section;
import hvx.sim.memory.Region;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The order of the functions that run before {@code main}. The older {@code .ctors} sections go backwards. */
final class Constructors {
    private static final int LAST_PRIORITY = 0xffff;

    private Constructors() {}

    static boolean areIn(Section section) {
        return section.traits().type() == Section.PREINIT_ARRAY
                || section.name().startsWith(".init_array")
                || isBackwards(section.name());
    }

    /** The addresses of the arrays' entries, in the order in which they are called. */
    static List<Integer> slots(List<Region> arrays) {
        return arrays.stream()
                .sorted(Comparator.comparingInt(Constructors::priority))
                .flatMap(Constructors::slotsOf)
                .toList();
    }

    private static Stream<Integer> slotsOf(Region array) {
        return IntStream.range(0, array.size() / Integer.BYTES)
                .map(index -> index * Integer.BYTES)
                .mapToObj(offset ->
                        isBackwards(array.name()) ? array.end() - Integer.BYTES - offset : array.start() + offset);
    }

    /** {@code .init_array.101} runs before {@code .init_array.200}, and plain {@code .init_array} last. */
    private static int priority(Region array) {
        String suffix = array.name().substring(array.name().lastIndexOf('.') + 1);
        if (array.name().startsWith(".preinit_array")) {
            return -1;
        } else if (!suffix.matches("\\d{1,5}")) {
            return Integer.MAX_VALUE;
        }
        return isBackwards(array.name()) ? LAST_PRIORITY - Integer.parseInt(suffix) : Integer.parseInt(suffix);
    }

    private static boolean isBackwards(String section) {
        return section.startsWith(".ctors");
    }
}
