package hvx.codegen.mir;

/** A piece of the stack frame. No pointer reaches a spill slot. */
public record FrameSlot(int index, int bytes, int alignment, boolean isSpill) {}
