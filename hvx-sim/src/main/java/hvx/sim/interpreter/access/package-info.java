/** The operations that reach memory or registers, each held to the rules of aliasing and alignment. */
package hvx.sim.interpreter.access;
