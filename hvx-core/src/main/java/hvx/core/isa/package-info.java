/**
 * The instruction table. Each row is a {@link hvx.core.isa.Form} of a {@link hvx.core.isa.HexagonOp}, whose constants the
 * build generates. Only this package reads the rows' names and syntax; others ask for properties and variants.
 */
package hvx.core.isa;
