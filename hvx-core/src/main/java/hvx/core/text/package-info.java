/** Reads the IR text of LLVM 19 to 22. {@link hvx.core.text.IrReader} is the way in. */
package hvx.core.text;
