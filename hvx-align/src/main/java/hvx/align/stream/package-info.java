/** Realigns the streams of a loop: each block is loaded once and carried to the next iteration. */
package hvx.align.stream;
