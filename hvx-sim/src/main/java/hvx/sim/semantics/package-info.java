/**
 * What each instruction computes, as one small static method for each meaning. {@link hvx.sim.semantics.Semantics}
 * gives the calling convention, and {@link hvx.sim.semantics.Meanings} finds a method by the operation's name.
 *
 * <p>Nothing here knows of packets, predication or addressing modes. Parameters bear the letters of the manuals'
 * syntax: {@code d} is a result, {@code x} an accumulator's old value, and {@code s}, {@code t}, {@code u} and
 * {@code v} are sources.
 */
package hvx.sim.semantics;
