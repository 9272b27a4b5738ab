/** The operations whose result depends on their operands alone. */
package hvx.sim.interpreter.compute;
