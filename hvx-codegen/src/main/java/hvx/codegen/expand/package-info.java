/** Rewrites the operations that the target lacks as simpler generic ones. */
package hvx.codegen.expand;
