/** One simulated processor with its memory, and calls into it and out of it by the ABI. */
package hvx.sim.machine;
