/** The pass {@code arithmetic}: the order of its steps, and the small rewrites among them. */
package hvx.codegen.arithmetic;
