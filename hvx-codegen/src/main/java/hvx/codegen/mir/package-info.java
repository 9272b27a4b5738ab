/** Machine IR: blocks of ops on virtual or physical registers, with its analyses and its checker. */
package hvx.codegen.mir;
