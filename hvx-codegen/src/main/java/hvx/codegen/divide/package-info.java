/** Integer division without a divide instruction: of scalars and vectors by constants, and of vectors by anything. */
package hvx.codegen.divide;
