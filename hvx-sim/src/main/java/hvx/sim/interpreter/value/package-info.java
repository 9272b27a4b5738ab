/** The interpreter's values: bytes with their marks of poison and qfloat, and the cells that hold them. */
package hvx.sim.interpreter.value;
