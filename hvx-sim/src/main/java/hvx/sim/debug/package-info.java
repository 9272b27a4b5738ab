/** Breakpoints, watchpoints and steps in both directions, and the GDB remote protocol that offers them. */
package hvx.sim.debug;
