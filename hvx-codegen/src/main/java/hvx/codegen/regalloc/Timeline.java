package hvx.codegen.regalloc;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntPredicate;

/** The segments in which one register is taken, in order. They do not overlap. */
final class Timeline {
    private final List<LiveSegment> segments = new ArrayList<>();

    List<LiveSegment> segments() {
        return Collections.unmodifiableList(segments);
    }

    int size() {
        return segments.size();
    }

    boolean isFree(List<LiveSegment> wanted) {
        for (int i = 0; i < wanted.size(); i++) {
            if (overlaps(LiveSegment.firstEndingAfter(segments, wanted.get(i).start()), wanted.get(i))) {
                return false;
            }
        }
        return true;
    }

    /** Whether the tag of each segment that overlaps this one passes a test. */
    boolean allOverlapping(LiveSegment segment, IntPredicate test) {
        for (int at = LiveSegment.firstEndingAfter(segments, segment.start()); overlaps(at, segment); at++) {
            if (!test.test(segments.get(at).tag())) {
                return false;
            }
        }
        return true;
    }

    /** Segments that it overlaps become part of it. */
    void add(LiveSegment segment) {
        LiveSegment joined = segment;
        int at = LiveSegment.firstEndingAfter(segments, segment.start());
        while (overlaps(at, joined)) {
            joined = joined.union(segments.remove(at));
        }
        segments.add(at, joined);
    }

    void remove(LiveSegment segment) {
        segments.remove(LiveSegment.firstEndingAfter(segments, segment.start()));
    }

    private boolean overlaps(int at, LiveSegment segment) {
        return at < segments.size() && segments.get(at).start() < segment.end();
    }

    /** The first position from this one on at which it is taken. */
    int nextTaken(int position) {
        int at = LiveSegment.firstEndingAfter(segments, position);
        return at < segments.size() ? segments.get(at).start() : Integer.MAX_VALUE;
    }
}
