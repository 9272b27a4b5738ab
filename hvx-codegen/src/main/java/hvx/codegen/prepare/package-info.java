/** Expands the IR that selection has no rule for: signatures, switches, atomics, bulk copies and the like. */
package hvx.codegen.prepare;
