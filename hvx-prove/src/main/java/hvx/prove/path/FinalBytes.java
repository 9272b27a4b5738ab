package hvx.prove.path;

import hvx.prove.meaning.LaneRow;
import hvx.prove.term.BitVector;
import hvx.prove.term.Formulas;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Lets a load of what a side may have stored read an unknown, the byte that the input leaves there in the end. So a loop
 * that feeds on its own output needs no formula for that. It is right by induction over the stores, if the input writes
 * no byte twice and the candidate writes only such final bytes. Whoever allows it must check both.
 */
public final class FinalBytes {
    private final Predicate<Space> allowed;
    private final Set<Space> used = new HashSet<>();

    public FinalBytes(Predicate<Space> allowed) {
        this.allowed = allowed;
    }

    public boolean isAllowed(Space space) {
        return space.isPublic() && allowed.test(space);
    }

    /** The spaces in which any path has read one so far. */
    public Set<Space> used() {
        return used;
    }

    /** Wherever that formula of the address holds. */
    Contents where(BitVector isWritten, Space space) {
        Formulas all = isWritten.all();
        BitVector address = Contents.address(all);
        used.add(space);
        return new Contents(
                LaneRow.of(all.byteOf(space.name(), address, Contents.time(all), all.truth(true))), isWritten);
    }
}
