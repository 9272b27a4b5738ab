/** Software pipelining in IR, for the way through {@code llc}. */
package hvx.align.pipeline;
