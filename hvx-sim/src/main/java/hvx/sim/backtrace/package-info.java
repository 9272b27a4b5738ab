/** Says where machine code or IR is at work, in the terms of its source: the line, the inlined calls and the callers. */
package hvx.sim.backtrace;
