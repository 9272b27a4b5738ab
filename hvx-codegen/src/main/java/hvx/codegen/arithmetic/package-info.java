/** The small rewrites of the pass {@code arithmetic}: selects, lookups of bits, and narrow loads. */
package hvx.codegen.arithmetic;
