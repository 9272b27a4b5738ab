package hvx.sim.debug;

import hvx.sim.memory.AccessObserver;
import hvx.sim.memory.Region;
import java.util.OptionalInt;

/** Bytes whose reading or writing stops a run. */
public record Watchpoint(Region bytes, boolean seesLoads, boolean seesStores) {
    /** The first of its bytes that an access touches, if it is of a kind that is watched. */
    OptionalInt hitBy(History.Contact access) {
        if ((access.kind().isStore() ? seesStores : seesLoads) && bytes.overlaps(access.address(), access.size())) {
            int first = bytes.contains(access.address()) ? 0 : bytes.start() - access.address();
            for (int offset = first; offset < access.size() && bytes.contains(access.address() + offset); offset++) {
                if (AccessObserver.enables(access.maskLow(), access.maskHigh(), offset)) {
                    return OptionalInt.of(access.address() + offset);
                }
            }
        }
        return OptionalInt.empty();
    }
}
