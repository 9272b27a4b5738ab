/** ELF objects and programs for Hexagon: their parts, their relocations, and how they are read and written. */
package hvx.core.elf;
