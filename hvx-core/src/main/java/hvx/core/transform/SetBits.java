package hvx.core.transform;

import hvx.core.ir.Constant;
import hvx.core.ir.Instruction;
import hvx.core.ir.Layout;
import hvx.core.ir.Opcode;
import hvx.core.ir.Value;

/** The bits of an integer that may be set, from the few operations that lead to it. */
final class SetBits {
    private static final int DEPTH = 4;

    private SetBits() {}

    static long of(Value value) {
        return of(value, DEPTH);
    }

    private static long of(Value value, int depth) {
        if (value instanceof Constant.Int number) {
            return number.unsigned();
        }
        long all = -1L >>> -Math.min(Long.SIZE, Layout.bits(value.type()));
        return depth > 0 && value instanceof Instruction instruction ? all & result(instruction, depth - 1) : all;
    }

    private static long result(Instruction instruction, int depth) {
        return switch (instruction.opcode()) {
            case AND -> of(instruction.operand(0), depth) & of(instruction.operand(1), depth);
            case OR, XOR -> of(instruction.operand(0), depth) | of(instruction.operand(1), depth);
            case SELECT -> of(instruction.operand(1), depth) | of(instruction.operand(2), depth);
            case ZEXT, TRUNC -> of(instruction.operand(0), depth);
            case ADD -> {
                long either = of(instruction.operand(0), depth) | of(instruction.operand(1), depth);
                int unused = Long.numberOfLeadingZeros(either);
                yield -Long.lowestOneBit(either) & (-1L >>> Math.max(0, unused - 1));
            }
            case SHL, LSHR -> {
                if (!(instruction.operand(1) instanceof Constant.Int amount)) {
                    yield -1;
                }
                long bits = of(instruction.operand(0), depth);
                yield instruction.is(Opcode.SHL) ? bits << amount.value() : bits >>> amount.value();
            }
            default -> -1;
        };
    }
}
