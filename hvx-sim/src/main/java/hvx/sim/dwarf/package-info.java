/** Reads the DWARF of a linked file, versions 2 to 5: lines, inlined calls and the rules for unwinding. */
package hvx.sim.dwarf;
