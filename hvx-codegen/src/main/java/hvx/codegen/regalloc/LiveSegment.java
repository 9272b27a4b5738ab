package hvx.codegen.regalloc;

import java.util.List;

/** Positions from {@code start} up to {@code end}, and what a register holds there: a value, or its owner. */
record LiveSegment(int start, int end, int tag) {
    /** The index of the first of some ordered segments that ends after a position; their number if none does. */
    static int firstEndingAfter(List<LiveSegment> segments, int position) {
        int low = 0;
        int high = segments.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (segments.get(middle).end() <= position) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    LiveSegment union(LiveSegment other) {
        return new LiveSegment(Math.min(start, other.start), Math.max(end, other.end), tag);
    }
}
