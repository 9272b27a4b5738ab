/**
 * The pass {@code shuffles}. It traces each byte of a shuffle to its origin, moves shuffles to where they cost least,
 * and has {@code route} find the permutes.
 */
package hvx.codegen.shuffle;
