/** Records what the input does in a trial, and holds the candidate's run to that and to the memory contract. */
package hvx.sim.verify.contract;
