/**
 * Reads, caches and dispatches blocks of packets, and hands the hot ones to the compiler.
 */
package hvx.sim.engine;
