/** The flags that several commands share, and the reading of the input that they describe. */
package hvx.cli.option;
