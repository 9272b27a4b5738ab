/** Chooses the trials of one function: random ones, then ones aimed at guards, comparisons and alignments. */
package hvx.sim.verify.search;
