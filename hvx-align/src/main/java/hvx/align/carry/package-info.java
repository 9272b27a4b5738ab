/** The values that one iteration of a scalar loop hands to the next, and how vectors carry each kind. */
package hvx.align.carry;
