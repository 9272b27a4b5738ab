/** Formulas over bit vectors, kept in a normal form, and the solver that decides them. */
package hvx.prove.term;
