/**
 * Leaves SSA form, coalesces copies and assigns registers, spilling where they run out. A checker follows each value
 * through these steps.
 */
package hvx.codegen.regalloc;
