package hvx.align.address;

import hvx.core.ir.Constant;
import hvx.core.ir.Value;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;

/**
 * The bytes of an access that its mask lets through, as far as the mask is constant.
 *
 * @param hull from the first to the last byte that may be enabled
 * @param certain the runs of bytes that surely are
 */
record EnabledLanes(Span hull, ImmutableList<Span> certain) {
    static EnabledLanes all(long size) {
        return new EnabledLanes(new Span(0, size), Lists.immutable.of(new Span(0, size)));
    }

    static EnabledLanes of(Value mask, long size) {
        if (mask instanceof Constant.Splat splat && splat.element().equals(Constant.TRUE)) {
            return all(size);
        }
        MutableList<Span> runs = Lists.mutable.empty();
        if (mask instanceof Constant.Aggregate bits && bits.elements().allSatisfy(Constant.Int.class::isInstance)) {
            long width = size / bits.elements().size();
            bits.elements().forEachWithIndex((bit, lane) -> {
                if (bit.equals(Constant.TRUE)) {
                    extend(runs, new Span(lane * width, (lane + 1) * width));
                }
            });
        }
        return new EnabledLanes(runs.reduce(Span::hull).orElse(new Span(0, size)), runs.toImmutable());
    }

    boolean areAll(long size) {
        return certain.size() == 1 && certain.getOnly().length() == size;
    }

    private static void extend(MutableList<Span> runs, Span lane) {
        boolean continues = runs.notEmpty() && runs.getLast().end() == lane.start();
        runs.add(continues ? runs.remove(runs.size() - 1).hull(lane) : lane);
    }
}
