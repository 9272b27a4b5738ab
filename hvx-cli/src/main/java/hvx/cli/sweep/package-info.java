/** Runs a kernel at each size and misalignment, and plots its cycles. */
package hvx.cli.sweep;
