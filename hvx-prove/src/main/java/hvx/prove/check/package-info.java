/** Holds each path of a candidate to each path of its input. */
package hvx.prove.check;
