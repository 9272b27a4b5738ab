/** What the other supported packages share: sources, targets, errors and the timing model; and the assembler. */
package hvx.core.api;
