/** The tokens of assembly text, and their places in the source. */
package hvx.core.asm.syntax;
