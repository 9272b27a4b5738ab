/** Vector selection: turns generic operations on vectors into HVX intrinsics on registers, and orders their lanes. */
package hvx.codegen.vector;
