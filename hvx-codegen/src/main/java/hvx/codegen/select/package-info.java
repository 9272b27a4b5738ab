/** Selects machine instructions for a function of legal types: by rules where it can, and by code for accesses and calls. */
package hvx.codegen.select;
