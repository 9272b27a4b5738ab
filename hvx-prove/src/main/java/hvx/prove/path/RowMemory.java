package hvx.prove.path;

import hvx.prove.term.Unknown;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import org.eclipse.collections.api.list.ListIterable;

/**
 * The memory that a call starts with stands for that at the start of any row of an {@link OuterLoop}. So on no path of
 * either side may anything before the loop write what the caller sees, or touch a space that a row writes.
 */
final class RowMemory {
    private final Set<Space> before = new HashSet<>(Set.of(Space.STACK));
    private final Set<Space> written = new HashSet<>();

    void noteBefore(ListIterable<Happening.Access> accesses) {
        accesses.each(access -> before.add(access.space()));
        noteWithin(accesses.select(access -> access.space().isPublic()));
    }

    void noteWithin(ListIterable<Happening.Access> accesses) {
        accesses.select(access -> access.written() != null).each(store -> written.add(store.space()));
        if (!Collections.disjoint(before, written)) {
            throw Unknown.because("a row may not start with the memory that the first does");
        }
    }
}
