package hvx.codegen.mir;

import hvx.core.ir.Instruction;

/** What is known of the memory that an op touches; its form gives the width. An op without it is a barrier. */
public sealed interface OpAccess {
    /** The access of an IR load, store or intrinsic with one pointer, or the part of it at an offset. */
    static OpAccess of(Instruction instruction, int offset) {
        return new Program(instruction, offset, 0, false, Program.UNTESTED);
    }

    /**
     * Part of an IR access.
     *
     * @param iteration for a copy that software pipelining made, its iteration relative to the copies around it
     * @param clearance among the accesses of its loop that have one, a test has shown that no load reads what a store
     *     before it wrote, in the same iteration or up to this many earlier
     */
    record Program(Instruction instruction, int offset, int iteration, boolean isCopy, int clearance)
            implements OpAccess {
        private static final int UNTESTED = -1;

        public Program copyFor(int newIteration) {
            return new Program(instruction, offset, newIteration, true, clearance);
        }

        public Program clearedFor(int iterations) {
            return new Program(instruction, offset, iteration, isCopy, iterations);
        }

        public boolean isTested() {
            return clearance != UNTESTED;
        }
    }

    /** Bytes of a slot that no pointer reaches: a spill, or a saved register. */
    record Private(FrameSlot slot, int offset) implements OpAccess {}

    /** A read of memory that never changes and can always be read, such as a constant pool. */
    record Constant() implements OpAccess {}
}
