package hvx.sim.dwarf;

import hvx.core.api.Location;

/** A row of a line table. A line of 0 marks code that belongs to none. */
public record LineRow(Location location, boolean isStatement, int discriminator) {}
