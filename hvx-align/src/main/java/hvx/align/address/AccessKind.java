package hvx.align.address;

import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.Locale;
import java.util.Optional;

/**
 * The instructions that load or store, and where each keeps its operands. Before LLVM 22 the masked intrinsics have the
 * alignment as an operand after the pointer; since then it is an attribute.
 */
public enum AccessKind {
    LOAD,
    STORE,
    MASKED_LOAD,
    MASKED_STORE;

    static Optional<AccessKind> of(Instruction instruction) {
        if (instruction.is(Opcode.LOAD) || instruction.is(Opcode.STORE)) {
            return Optional.of(instruction.is(Opcode.LOAD) ? LOAD : STORE);
        } else if (instruction.calls(Intrinsic.MASKED_LOAD)) {
            return Optional.of(MASKED_LOAD);
        }
        return instruction.calls(Intrinsic.MASKED_STORE) ? Optional.of(MASKED_STORE) : Optional.empty();
    }

    boolean isStore() {
        return this == STORE || this == MASKED_STORE;
    }

    public boolean hasMask() {
        return this == MASKED_LOAD || this == MASKED_STORE;
    }

    Value pointer(Instruction instruction) {
        return instruction.operand(pointerIndex());
    }

    Type type(Instruction instruction) {
        return isStore() ? instruction.operand(0).type() : instruction.type();
    }

    Value mask(Instruction instruction) {
        return instruction.operand(instruction.operandCount() - (isStore() ? 2 : 3));
    }

    int statedAlignment(Instruction instruction) {
        if (!hasMask()) {
            return Math.max(1, instruction.detail(Detail.Memory.class).alignment());
        } else if (instruction.operand(pointerIndex() + 1) instanceof Constant.Int alignment) {
            return Math.max(1, (int) alignment.value());
        }
        return instruction
                .detail(Detail.Call.class)
                .arguments()
                .get(pointerIndex())
                .alignment();
    }

    private int pointerIndex() {
        return isStore() ? 1 : 0;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
