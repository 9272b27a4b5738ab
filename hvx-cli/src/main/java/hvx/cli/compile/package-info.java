/** The commands that translate code: from {@code analyze} and {@code align} to {@code compile} and {@code asm}. */
package hvx.cli.compile;
