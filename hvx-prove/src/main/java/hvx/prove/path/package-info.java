/** Runs IR and machine code on symbols, path by path, and jumps over the loops that have a closed form. */
package hvx.prove.path;
