/** Finds the sums that one instruction makes of several lanes: dot products, sliding windows and totals. */
package hvx.codegen.sums;
