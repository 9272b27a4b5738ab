/**
 * What can be known of a function without changing it: bits and ranges, addresses as linear sums, trip counts, effects
 * and aliasing.
 */
package hvx.core.analysis;
