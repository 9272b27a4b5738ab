/** Finds the streams of a counted loop, its shortest body, and the phases in which it may compute. */
package hvx.align.loop;
