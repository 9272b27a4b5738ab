package hvx.codegen.prepare;

import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Instruction;
import hvx.core.ir.Layout;
import hvx.core.ir.Type;
import hvx.core.ir.Value;

/**
 * Expands {@code va_arg} and {@code va_copy}. A {@code va_list} is a pointer into the stack; under musl it is the next
 * saved register, the end of those, and that pointer.
 */
final class VariadicReads {
    private static final int WORD = Integer.BYTES;

    private VariadicReads() {}

    static void expand(Instruction read) {
        Builder ir = Builder.before(read);
        Value list = read.operand(0);
        int alignment = Math.max(WORD, Math.min(Long.BYTES, Layout.alignment(read.type())));
        int size = (int) (Layout.storeSize(read.type()) + WORD - 1) & -WORD;
        Value place = next(list, alignment, ir);
        if (passesRegisters(read)) {
            Value overflow = ir.offset(list, 2 * WORD);
            Value onStack = next(overflow, alignment, ir);
            Value fits =
                    ir.compare(Comparison.ULE, ir.offset(place, size), ir.load(Type.PTR, ir.offset(list, WORD), WORD));
            ir.store(ir.select(fits, ir.load(Type.PTR, overflow, WORD), ir.offset(onStack, size)), overflow, WORD);
            place = ir.select(fits, place, onStack);
        }
        ir.store(ir.offset(place, size), list, WORD);
        read.replaceUsesWith(ir.load(read.type(), place, alignment));
        read.erase();
    }

    static Value copy(Instruction call) {
        Builder ir = Builder.before(call);
        for (int offset = 0; offset < (passesRegisters(call) ? 3 * WORD : WORD); offset += WORD) {
            ir.store(
                    ir.load(Type.PTR, ir.offset(call.operand(1), offset), WORD),
                    ir.offset(call.operand(0), offset),
                    WORD);
        }
        return new Constant.Poison(call.type());
    }

    private static Value next(Value cursor, int alignment, Builder ir) {
        Value pointer = ir.load(Type.PTR, cursor, WORD);
        Value negated = ir.sub(0, ir.address(pointer));
        return alignment == WORD ? pointer : ir.offset(pointer, ir.and(negated, alignment - 1));
    }

    private static boolean passesRegisters(Instruction instruction) {
        return instruction.block().function().module().usesMusl();
    }
}
