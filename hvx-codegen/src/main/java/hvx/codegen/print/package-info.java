/** Writes packed functions and a module's data as assembly, in the sections that clang would choose. */
package hvx.codegen.print;
