/** The entry of the {@code hvx} command. Its subcommands are in {@code compile}, {@code run} and {@code verify}. */
package hvx.cli;
