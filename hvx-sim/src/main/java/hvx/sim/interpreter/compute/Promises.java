package hvx.sim.interpreter.compute;

import hvx.core.ir.Attributes;
import hvx.core.ir.Instruction;
import hvx.core.ir.MetadataTable;
import hvx.sim.interpreter.value.Cell;
import hvx.sim.interpreter.value.WordLayout;
import java.math.BigInteger;
import java.util.Optional;
import java.util.function.LongPredicate;
import java.util.regex.Pattern;

/** What attributes and metadata say of a value: a range, an alignment, not null. A lane that breaks one is poison. */
public final class Promises {
    private static final Pattern NUMBER = Pattern.compile("(?<=\\s)-?\\d+");

    private Promises() {}

    public static Runnable of(Attributes attributes, Cell value) {
        return enforce(value, attributes.value("range"), attributes.alignment(), attributes.has("nonnull"));
    }

    public static Runnable of(Instruction load, Cell value) {
        MetadataTable metadata = load.block().function().module().metadata();
        long[] alignment =
                numbers(load.attachment("align").flatMap(metadata::text).orElse(""));
        return enforce(
                value,
                load.attachment("range").flatMap(metadata::text),
                alignment.length == 0 ? 1 : alignment[0],
                load.attachment("nonnull").isPresent());
    }

    private static Runnable enforce(Cell value, Optional<String> ranges, long alignment, boolean notNull) {
        if ((ranges.isEmpty() && alignment == 1 && !notNull) || value.shape.wordsPerLane != 1) {
            return () -> {};
        }
        LongPredicate inRange = within(numbers(ranges.orElse("")), WordLayout.lowBits(value.width()));
        return () -> {
            for (int lane = 0; lane < value.words.length; lane++) {
                long word = value.words[lane];
                if (!inRange.test(word) || (word & (alignment - 1)) != 0 || (notNull && word == 0)) {
                    value.poisonLane(lane);
                }
            }
        };
    }

    /** Bounds come in pairs that leave out their end, and may wrap. */
    private static LongPredicate within(long[] bounds, long mask) {
        return word -> {
            boolean found = bounds.length == 0;
            for (int low = 0; low + 1 < bounds.length; low += 2) {
                found |= Long.compareUnsigned((word - bounds[low]) & mask, (bounds[low + 1] - bounds[low]) & mask) < 0;
            }
            return found;
        };
    }

    private static long[] numbers(String text) {
        return NUMBER.matcher(text)
                .results()
                .mapToLong(found -> new BigInteger(found.group()).longValue())
                .toArray();
    }
}
