/** {@code hvx verify}, and the flags that shape its trials. */
package hvx.cli.verify;
