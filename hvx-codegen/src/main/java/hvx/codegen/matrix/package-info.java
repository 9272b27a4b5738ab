/**
 * The pass {@code matrices}. Small matrices become panels of columns in registers, and large products loops over
 * tiles.
 */
package hvx.codegen.matrix;
