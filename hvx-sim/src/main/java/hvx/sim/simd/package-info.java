/**
 * Derives kernels for the JDK's Vector API from the instructions' expressions.
 */
package hvx.sim.simd;
