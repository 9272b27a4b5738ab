/** Improves machine IR before it is scheduled: copies, dead ops, branches, hardware loops and addressing modes. */
package hvx.codegen.optimize;
