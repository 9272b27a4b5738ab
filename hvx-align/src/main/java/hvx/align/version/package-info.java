/** Puts a fast version beside a loop, behind tests of its count and of overlaps. */
package hvx.align.version;
