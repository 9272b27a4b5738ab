/** Keeps the modelled clock of a run, and counts cycles and accesses by packet. */
package hvx.sim.profile;
