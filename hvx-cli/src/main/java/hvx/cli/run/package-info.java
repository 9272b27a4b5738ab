/** The commands that simulate: {@code run}, {@code profile} and {@code sweep}. */
package hvx.cli.run;
