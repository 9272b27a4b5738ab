package hvx.sim.verify.contract;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;

/**
 * The latest volatile accesses that the candidate has begun to make in pieces, as it must where no register fits one. The
 * first piece is held to the order of events, and the others may follow.
 */
final class SplitAccesses {
    /** A copy is a load and a store, whose pieces take turns. */
    private static final int KEPT = 2;

    private record Begun(Event.Ordered whole, BitSet covered) {
        /** Returns whether the piece has a byte that no earlier one had. */
        boolean cover(int address, int size) {
            int start = Math.max(0, address - whole.address());
            int end = (int) Math.min(whole.size(), (long) (address - whole.address()) + size);
            boolean isNew = covered.nextClearBit(start) < end;
            covered.set(start, end);
            return isNew;
        }
    }

    private final Deque<Begun> latest = new ArrayDeque<>();

    void begin(Event.Ordered whole, int address, int size) {
        Begun begun = new Begun(whole, new BitSet());
        begun.cover(address, size);
        latest.addLast(begun);
        if (latest.size() > KEPT) {
            latest.removeFirst();
        }
    }

    /** Whether an access goes on with one of them. */
    boolean continues(boolean stores, int address, int size) {
        for (Begun begun : latest) {
            if (begun.whole().overlaps(stores, address, size) && begun.cover(address, size)) {
                return true;
            }
        }
        return false;
    }

    /** Whether it has bytes of one of them, as a piece may that overlaps the one before. */
    boolean overlaps(boolean stores, int address, int size) {
        return latest.stream().anyMatch(begun -> begun.whole().overlaps(stores, address, size));
    }
}
