/** Finds the form of each written instruction, and the shortest legal arrangement of each packet. */
package hvx.core.asm.match;
