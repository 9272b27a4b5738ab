/** The lowerings as a library: start at {@link hvx.cli.api.Lowerer}. This package is supported for good. */
package hvx.cli.api;
