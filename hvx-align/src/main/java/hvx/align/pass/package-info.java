/** The align-vectors transform as a whole: streams first, then groups. */
package hvx.align.pass;
