/** Keeps the memory contract true through LLVM's optimizer and back end. */
package hvx.align.shield;
