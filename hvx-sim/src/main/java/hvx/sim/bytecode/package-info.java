/**
 * Writes and loads the hidden classes that the simulator generates.
 */
package hvx.sim.bytecode;
