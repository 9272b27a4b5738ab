/**
 * Helpers on the builder that several lowerings share: loops and branches, operations on the lanes of a register, and
 * the fields of floats.
 */
package hvx.codegen.emit;
