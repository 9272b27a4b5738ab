package hvx.core.analysis;

import hvx.core.ir.Constant;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.function.IntUnaryOperator;

/**
 * A word that sums, shifts and masks by constants make from another, as clang makes the trips that unrolling leaves over.
 *
 * @param bits how many low bits of the source decide it
 */
record BitField(Value source, int bits, IntUnaryOperator function) {
    private static final int LONGEST_CHAIN = 6;

    static BitField of(Value word) {
        return of(word, Integer.SIZE, LONGEST_CHAIN);
    }

    /** For a reader of so many low bits. */
    private static BitField of(Value word, int bits, int depth) {
        if (depth > 0
                && word instanceof Instruction step
                && step.type().equals(Type.I32)
                && step.opcode().kind() == Opcode.Kind.BINARY
                && step.operand(1) instanceof Constant.Int constant) {
            int number = (int) constant.value();
            if (step.is(Opcode.ADD)) {
                return of(step.operand(0), bits, depth - 1).then(value -> value + number);
            } else if (step.is(Opcode.AND)) {
                int kept = Math.min(bits, Integer.SIZE - Integer.numberOfLeadingZeros(number));
                return of(step.operand(0), kept, depth - 1).then(value -> value & number);
            } else if (step.is(Opcode.LSHR) && constant.unsigned() < Integer.SIZE) {
                return of(step.operand(0), bits + number, depth - 1).then(value -> value >>> number);
            }
        }
        return new BitField(word, bits, IntUnaryOperator.identity());
    }

    private BitField then(IntUnaryOperator next) {
        return new BitField(source, bits, function.andThen(next));
    }
}
