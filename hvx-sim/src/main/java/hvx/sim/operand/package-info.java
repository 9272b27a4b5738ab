/**
 * The values that instructions work on, and the one signature behind which any of them is computed.
 */
package hvx.sim.operand;
