/** Finds HVX instructions that bring bytes from some registers to given places in others. Start at {@link hvx.codegen.shuffle.route.GroupRouter}. */
package hvx.codegen.shuffle.route;
