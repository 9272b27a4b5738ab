/**
 * Realigns the vector accesses of LLVM IR for HVX. Start at {@link hvx.align.api.Aligner}.
 *
 * <pre>{@code
 * Alignment result = Aligner.standard().align(new Source("add.ll", text));
 * Files.writeString(output, result.ir());
 * }</pre>
 */
package hvx.align.api;
