/**
 * The reference IR interpreter: control flow and calls. From the bottom, its layers are {@code value}, {@code bounds},
 * {@code compute}, {@code state} and {@code access}. It shares no logic with the passes.
 */
package hvx.sim.interpreter;
