/** The compiler as a library, from LLVM IR to lowered IR, assembly or an object: {@link hvx.codegen.api.Compiler}. */
package hvx.codegen.api;
