/**
 * Compiles hot blocks to JVM methods, and then to versions that use the Vector API.
 */
package hvx.sim.jit;
