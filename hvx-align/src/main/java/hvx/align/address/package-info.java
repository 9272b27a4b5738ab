/** The address, alignment and enabled bytes of each load and store. */
package hvx.align.address;
