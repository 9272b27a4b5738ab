/** Moves integer vector operations to the narrowest lanes that the known and the demanded bits allow. */
package hvx.codegen.narrow;
