package hvx.sim.dwarf;

import hvx.core.api.Location;

/**
 * A line, and the function that it stands in.
 *
 * @param function empty if that is not known
 * @param isInlined whether the function has been inlined into that of the next frame
 */
public record SourceFrame(String function, Location location, boolean isInlined) {
    public boolean hasLine() {
        return location.line() > 0;
    }
}
