/** Running error bounds: how far another right computation of each float may end from ours. */
package hvx.sim.interpreter.bounds;
