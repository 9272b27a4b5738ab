/**
 * The assembler and the disassembler. The packages below read a source into a program; this one lays that out, and
 * emits its bytes, symbols and relocations.
 */
package hvx.core.asm;
