/** Records what the comparisons of a run saw, and solves for an input at which their operands meet. */
package hvx.sim.verify.feedback;
