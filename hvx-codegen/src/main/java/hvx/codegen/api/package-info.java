/** The back end alone, from LLVM IR to assembly or an object: {@link hvx.codegen.api.Compiler}. */
package hvx.codegen.api;
