/**
 * LLVM's IR as mutable SSA, with use lists and dense ids. Passes add instructions through {@link hvx.core.ir.Builder},
 * which asks {@link hvx.core.ir.Folding} first.
 */
package hvx.core.ir;
