/** Writes a loop anew beside itself, in a form that lanes can take. The copy stays only if it is then vectorized. */
package hvx.align.recast;
