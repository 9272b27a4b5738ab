/** Finds and runs the user's own programs, such as clang. */
package hvx.core.host;
