/**
 * The steps that a packet becomes. Each runs itself in the interpreter and writes itself as bytecode.
 */
package hvx.sim.step;
