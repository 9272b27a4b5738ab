/**
 * A thread's registers, and the numbers by which translated code finds them.
 */
package hvx.sim.state;
