/**
 * The meanings that are Java methods rather than expressions: float arithmetic, the CABAC step with its tables, and
 * the histograms, scatters and gathers, which update the register file or memory.
 */
package hvx.sim.methods;
