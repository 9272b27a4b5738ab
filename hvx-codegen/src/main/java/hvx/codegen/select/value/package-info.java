/** The state of a selection, and how each value gets into registers: constants, symbols, stack slots and extensions. */
package hvx.codegen.select.value;
