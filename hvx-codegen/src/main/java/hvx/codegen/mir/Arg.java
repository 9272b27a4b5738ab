package hvx.codegen.mir;

/** The value of an operand of an {@link Op}. */
public sealed interface Arg permits Reg, Arg.Tied, Arg.Imm, Arg.Symbol, Arg.Label, Arg.Slot {
    static Imm imm(int value) {
        return new Imm(value);
    }

    /** A result that replaces an input in its register: an accumulator, a bumped pointer, or a guarded result. */
    record Tied(Reg result, Reg input) implements Arg {
        @Override
        public String toString() {
            return result.equals(input) ? result.toString() : result + "<" + input + ">";
        }
    }

    /** A number in the operand's own measure: the offset of a vector access counts vectors. */
    record Imm(int value) implements Arg {
        @Override
        public String toString() {
            return "#" + value;
        }
    }

    /** An address that the linker supplies. The variant is empty, or what follows {@code @}, such as {@code PCREL}. */
    record Symbol(String name, int addend, String variant, Reach reach) implements Arg {
        /** Whether it takes an extender: all but a branch's target usually do. */
        public enum Reach {
            USUAL,
            FAR,
            FROM_GP
        }

        public Symbol(String name, int addend, String variant) {
            this(name, addend, variant, Reach.USUAL);
        }

        @Override
        public String toString() {
            return name
                    + (variant.isEmpty() ? "" : "@" + variant)
                    + (addend > 0 ? "+" : "")
                    + (addend == 0 ? "" : addend);
        }
    }

    /** The start of a block; a far one takes an extender. */
    record Label(MachineBlock block, boolean isFar) implements Arg {
        @Override
        public String toString() {
            return block.toString();
        }
    }

    /** The distance from {@link Reg#SP} to a byte of a frame slot, until the frame is laid out. */
    record Slot(FrameSlot slot, int offset) implements Arg {
        @Override
        public String toString() {
            return "slot" + slot.index() + (offset == 0 ? "" : "+" + offset);
        }
    }
}
