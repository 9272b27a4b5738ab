package hvx.sim.verify.contract;

import hvx.sim.interpreter.value.MarkedBytes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * Keeps out of the comparison what comes from the addresses of things that each side has in a place of its own: its stack
 * and its constants. Such bytes become poison in all that the input's run expects.
 */
public final class OwnAddresses {
    private final ReferenceRun reference;
    private final List<MarkedBytes> expected;

    public OwnAddresses(ReferenceRun reference, MarkedBytes result) {
        this.reference = reference;
        this.expected = expectations(reference, result);
    }

    /** Leaves out each word that is such an address, whatever its type. Returns whether there was any. */
    public boolean forgetWords(IntPredicate isOwn) {
        boolean found = false;
        for (MarkedBytes contents : expected) {
            for (int at = 0; at + Integer.BYTES <= contents.size(); at++) {
                if (isOwn.test((int) contents.number(at, Integer.BYTES))) {
                    contents.poison(at, Integer.BYTES);
                    found = true;
                }
            }
        }
        return found;
    }

    /** Whether a run with its stack elsewhere did the same things, whatever their values. */
    public boolean isLike(ReferenceRun other) {
        return outline(reference).equals(outline(other));
    }

    /** Leaves out the bytes that such a run gave other values. Returns whether there were any. */
    public boolean forgetChanges(ReferenceRun other, MarkedBytes result) {
        List<MarkedBytes> others = expectations(other, result);
        boolean found = false;
        for (int index = 0; index < expected.size(); index++) {
            MarkedBytes own = expected.get(index);
            for (int at = 0; at < own.size(); at++) {
                if (own.marks()[at] == 0 && own.bytes()[at] != others.get(index).bytes()[at]) {
                    own.poison(at, 1);
                    found = true;
                }
            }
        }
        return found;
    }

    private static List<MarkedBytes> expectations(ReferenceRun run, MarkedBytes result) {
        List<MarkedBytes> all = new ArrayList<>(List.of(result));
        run.events.each(event -> all.addAll(event.values()));
        snapshots(run).forEach(snapshot -> snapshot.runs().forEach(each -> all.add(each.contents())));
        return all;
    }

    private static List<Snapshot> snapshots(ReferenceRun run) {
        List<Snapshot> all = new ArrayList<>(List.of(run.outcome()));
        run.events.each(event -> event.published().ifPresent(all::add));
        return all;
    }

    private static List<Object> outline(ReferenceRun run) {
        List<Object> outline = new ArrayList<>(run.events.collect(Event::place));
        for (Snapshot snapshot : snapshots(run)) {
            outline.add(snapshot.runs().stream()
                    .map(each -> List.of(each.address(), each.contents().size()))
                    .toList());
        }
        return outline;
    }
}
