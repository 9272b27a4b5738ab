package hvx.codegen.regalloc;

import hvx.codegen.mir.Arg;
import hvx.codegen.mir.Forms;
import hvx.codegen.mir.FrameSlot;
import hvx.codegen.mir.MachineFunction;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.OpAccess;
import hvx.codegen.mir.Reg;
import hvx.codegen.mir.RegClass;
import hvx.core.isa.HexagonOp;
import java.util.List;

/** Where the value of a spilled register stays between its uses. {@code part} picks a half of a spilled pair. */
sealed interface SpillPlace {
    List<Op> load(Reg to, int part);

    List<Op> store(Reg from, int part);

    /** Whether the op only moves the value to or from here. */
    boolean isTransfer(Op op);

    /** Whether the registers that it fills can come back to it when they are spilled in turn. */
    default boolean isLasting() {
        return true;
    }

    /** Whether one op moves a whole pair of this class. */
    default boolean movesWhole(RegClass pair) {
        return pair == RegClass.PAIR;
    }

    /** A slot of the frame, in which this register's first part lies at an offset. */
    record Stack(FrameSlot slot, int offset, int partBytes) implements SpillPlace {
        @Override
        public List<Op> load(Reg to, int part) {
            return List.of(Op.load(to, Reg.SP, place(part)).accessing(access(part)));
        }

        @Override
        public List<Op> store(Reg from, int part) {
            return List.of(Op.store(Reg.SP, place(part), from).accessing(access(part)));
        }

        @Override
        public boolean isTransfer(Op op) {
            return op.access() instanceof OpAccess.Private access
                    && access.slot().equals(slot);
        }

        /** The home of one half. */
        Stack of(int part) {
            return new Stack(slot, offset + part * partBytes, partBytes);
        }

        private Arg place(int part) {
            return new Arg.Slot(slot, of(part).offset);
        }

        private OpAccess access(int part) {
            return new OpAccess.Private(slot, of(part).offset);
        }
    }

    /** An op without inputs, which is repeated wherever its result is needed. */
    record Rematerialized(Op op) implements SpillPlace {
        @Override
        public List<Op> load(Reg to, int part) {
            return List.of(op.renamed(read -> read, written -> to).inPacket(Op.UNSCHEDULED));
        }

        @Override
        public List<Op> store(Reg from, int part) {
            return List.of();
        }

        @Override
        public boolean isTransfer(Op other) {
            return other.is(op.form()) && other.uses().isEmpty();
        }

        @Override
        public boolean movesWhole(RegClass pair) {
            return true;
        }
    }

    /** A register of a roomier class: a vector for a vector predicate, and any scalar for the other scarce classes. */
    record Holder(Reg holder, MachineFunction function) implements SpillPlace {
        @Override
        public List<Op> load(Reg to, int part) {
            return switch (to.type()) {
                case PREDICATE -> List.of(Op.of(HexagonOp.C2_tfrrp.form(), to, holder));
                case MODIFIER -> List.of(Op.of(HexagonOp.A2_tfrrcr.form(), to, holder));
                case VECTOR_PREDICATE -> throughAllOnes(HexagonOp.V6_vandvrt, to, holder);
                default -> List.of(Op.copy(to, holder));
            };
        }

        @Override
        public List<Op> store(Reg from, int part) {
            return switch (from.type()) {
                case PREDICATE -> List.of(Op.of(HexagonOp.C2_tfrpr.form(), holder, from));
                case MODIFIER -> List.of(Op.of(HexagonOp.A2_tfrcrr.form(), holder, from));
                case VECTOR_PREDICATE -> throughAllOnes(HexagonOp.V6_vandqrt, holder, from);
                default -> List.of(Op.copy(holder, from));
            };
        }

        private List<Op> throughAllOnes(HexagonOp operation, Reg to, Reg from) {
            Reg ones = function.newReg(RegClass.SCALAR);
            return List.of(Op.of(Forms.MOVE_IMMEDIATE, ones, Arg.imm(-1)), Op.of(operation.form(), to, from, ones));
        }

        @Override
        public boolean isTransfer(Op op) {
            return false;
        }

        @Override
        public boolean isLasting() {
            return false;
        }
    }
}
