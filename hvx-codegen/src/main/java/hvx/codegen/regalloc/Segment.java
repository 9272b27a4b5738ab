package hvx.codegen.regalloc;

/** Positions from {@code start} up to {@code end}, and what a register holds there: a value, or its owner. */
record Segment(int start, int end, int tag) {}
