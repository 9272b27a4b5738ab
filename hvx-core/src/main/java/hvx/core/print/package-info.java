/** Writes IR as text. What no pass has changed is printed as it was read. */
package hvx.core.print;
