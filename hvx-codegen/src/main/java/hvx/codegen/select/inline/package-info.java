/** Selects inline assembly: places its operands by their constraints, and sees into its text where it can. */
package hvx.codegen.select.inline;
