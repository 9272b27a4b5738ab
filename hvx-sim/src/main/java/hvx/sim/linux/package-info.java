/** The system calls and the initial stack that a Linux program sees. */
package hvx.sim.linux;
