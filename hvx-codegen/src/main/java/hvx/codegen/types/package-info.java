/** Type legalization: promotes, splits and scalarizes values until registers hold them. */
package hvx.codegen.types;
