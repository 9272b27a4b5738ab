/** Stack frames: their layout, and the code that makes, reaches and drops them. */
package hvx.codegen.abi;
