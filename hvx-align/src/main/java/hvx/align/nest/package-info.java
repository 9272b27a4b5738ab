/** Reads a scalar loop and the loops inside it: what differs between its iterations, and what memory they share. */
package hvx.align.nest;
