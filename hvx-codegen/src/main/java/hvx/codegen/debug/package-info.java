/**
 * Describes finished code to debuggers and unwinders, in DWARF. It only looks on, so {@code -g} changes no code: what
 * each variable is comes from the IR as it was read, and where that value lies comes from the final packets.
 */
package hvx.codegen.debug;
