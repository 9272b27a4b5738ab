package hvx.codegen.regalloc;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntPredicate;

/** The segments in which one register is taken. They do not overlap. */
final class Timeline {
    private final TreeMap<Integer, Segment> byStart = new TreeMap<>();

    Collection<Segment> segments() {
        return byStart.values();
    }

    boolean isFree(List<Segment> wanted) {
        for (Segment segment : wanted) {
            Segment before = lastBefore(segment.end());
            if (before.end() > segment.start()) {
                return false;
            }
        }
        return true;
    }

    /** Whether the tag of each segment that overlaps this one passes a test. */
    boolean allOverlapping(Segment segment, IntPredicate test) {
        for (Segment at = lastBefore(segment.end()); at.end() > segment.start(); at = lastBefore(at.start())) {
            if (!test.test(at.tag())) {
                return false;
            }
        }
        return true;
    }

    /** Segments that it overlaps become part of it. */
    void add(Segment segment) {
        int start = segment.start();
        int end = segment.end();
        for (Segment at = lastBefore(end); at.end() > start; at = lastBefore(end)) {
            byStart.remove(at.start());
            start = Math.min(start, at.start());
            end = Math.max(end, at.end());
        }
        byStart.put(start, new Segment(start, end, segment.tag()));
    }

    void remove(Segment segment) {
        byStart.remove(segment.start());
    }

    private Segment lastBefore(int position) {
        Map.Entry<Integer, Segment> entry = byStart.lowerEntry(position);
        return entry == null ? new Segment(-1, -1, -1) : entry.getValue();
    }
}
