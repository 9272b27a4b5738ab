/** The last step on machine IR: puts the blocks in order, and the allocated ops in their final packets. */
package hvx.codegen.layout;
