/** Runs a trial on the input and on the candidate, which is IR or machine code. */
package hvx.sim.verify.candidate;
