/** The directives for line tables and unwind tables, and the DWARF sections that they become. */
package hvx.core.asm.dwarf;
