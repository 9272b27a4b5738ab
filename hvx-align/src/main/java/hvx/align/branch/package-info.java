/** Takes the branches out of inner loops on vectors. */
package hvx.align.branch;
