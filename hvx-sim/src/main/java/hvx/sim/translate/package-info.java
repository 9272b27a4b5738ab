/**
 * Turns a packet into steps that, run one after another, have the effect of the whole packet.
 */
package hvx.sim.translate;
