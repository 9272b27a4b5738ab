/** Links objects, or loads a program, into an image of memory. */
package hvx.sim.link;
