/** The rules that well-formed IR keeps. The reader applies them to its input, and the pass list between passes. */
package hvx.core.check;
