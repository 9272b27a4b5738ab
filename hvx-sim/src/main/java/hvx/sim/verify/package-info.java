/**
 * The equivalence check. From the bottom, its layers are {@code feedback}, {@code trial}, {@code contract}, {@code
 * candidate} and {@code search}.
 */
package hvx.sim.verify;
