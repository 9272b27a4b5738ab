/** Chooses the loops to vectorize, their lanes and the rows to take together, by modelled cost. */
package hvx.align.vectorize;
