/** {@link hvx.cli.api.Lowerer}, a front for {@link hvx.codegen.api.Compiler}. This package is supported for good. */
package hvx.cli.api;
