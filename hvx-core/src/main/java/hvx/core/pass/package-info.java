/** What every pass implements, and what it is given. The passes' order is in {@code hvx-codegen}. */
package hvx.core.pass;
