/** One iteration of a loop as a graph, and its expansion into prologue, kernel and epilogue. */
package hvx.align.dataflow;
