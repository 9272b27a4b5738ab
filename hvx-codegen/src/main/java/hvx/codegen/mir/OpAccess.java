package hvx.codegen.mir;

import hvx.core.ir.Instruction;

/** What is known of the memory that an op touches; its form gives the width. An op without it is a barrier. */
public sealed interface OpAccess {
    /** The access of an IR load, store or intrinsic with one pointer, or the part of it at an offset. */
    static OpAccess of(Instruction instruction, int offset) {
        return new Program(instruction, offset, 0, false);
    }

    /**
     * Part of an IR access.
     *
     * @param iteration for a copy that software pipelining made, its iteration relative to the copies around it
     */
    record Program(Instruction instruction, int offset, int iteration, boolean isCopy) implements OpAccess {

        public Program copyFor(int newIteration) {
            return new Program(instruction, offset, newIteration, true);
        }
    }

    /** Bytes of a slot that no pointer reaches: a spill, or a saved register. */
    record Private(FrameSlot slot, int offset) implements OpAccess {}

    /** A read of memory that never changes and can always be read, such as a constant pool. */
    record Constant() implements OpAccess {}
}
