/** Stands in for clang in a build: asks it for a file's IR, and has that compiled here or by a resident server. */
package hvx.cli.cc;
