/** Source text of any language: reading it within a limit, its lines and columns, and odd characters. */
package hvx.core.source;
