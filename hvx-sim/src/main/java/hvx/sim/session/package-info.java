/** Runs machine code or IR on behalf of a user: inputs, buffers, bounds checks and traces. */
package hvx.sim.session;
