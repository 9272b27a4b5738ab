package hvx.core.elf;

import hvx.core.api.Location;

/** Where the packet at an offset in a section was written. */
public record SourceLine(int offset, Location location) {}
