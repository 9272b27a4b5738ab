/** Realigns accesses at constant distances from one base, within one iteration. */
package hvx.align.group;
