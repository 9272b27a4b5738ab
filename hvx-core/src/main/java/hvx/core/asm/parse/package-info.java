/** Reads assembly statement by statement: macros, conditionals, directives and packets. */
package hvx.core.asm.parse;
