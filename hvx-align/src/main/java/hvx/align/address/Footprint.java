package hvx.align.address;

import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;

/** Spans of one base, joined wherever no block fits between them. Each block of a joined span holds a touched byte. */
public final class Footprint {
    private final NavigableMap<Long, Span> byStart = new TreeMap<>();
    private final int vectorBytes;

    Footprint(int vectorBytes) {
        this.vectorBytes = vectorBytes;
    }

    /** Parts accesses of one base into those that lie in each joined span, keeping their order within each. */
    public static MutableList<MutableList<Access>> clusters(ListIterable<Access> sameBase) {
        Footprint footprint = new Footprint(sameBase.getFirst().vectorBytes());
        sameBase.each(access -> footprint.add(access.span()));
        NavigableMap<Long, MutableList<Access>> clusters = new TreeMap<>();
        for (Access access : sameBase) {
            long start = footprint.around(access.span()).orElseThrow().start();
            clusters.computeIfAbsent(start, key -> Lists.mutable.empty()).add(access);
        }
        return Lists.mutable.withAll(clusters.values());
    }

    /** From the first to the last byte that the accesses may touch. */
    public static Span hull(ListIterable<Access> sameBase) {
        return sameBase.asLazy().collect(Access::span).reduce(Span::hull).orElseThrow();
    }

    void add(Span span) {
        Span joined = span;
        Map.Entry<Long, Span> below = byStart.lowerEntry(joined.end() + vectorBytes);
        while (below != null && below.getValue().isNear(joined, vectorBytes)) {
            joined = joined.hull(below.getValue());
            byStart.remove(below.getKey());
            below = byStart.lowerEntry(joined.end() + vectorBytes);
        }
        byStart.put(joined.start(), joined);
    }

    Optional<Span> around(Span span) {
        return Optional.ofNullable(byStart.floorEntry(span.start()))
                .map(Map.Entry::getValue)
                .filter(joined -> joined.contains(span));
    }
}
