/** The routines of the C library and of the compiler that the simulator supplies. */
package hvx.sim.runtime;
