/** A profile as text, JSON or a web page. */
package hvx.cli.report;
