package hvx.codegen.emit;

import hvx.core.emit.HvxOps;
import hvx.core.ir.Constant;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;
import java.util.function.IntUnaryOperator;

/** A constant table that bytes index in registers, with {@code vlut32}: one instruction for each 32 entries. */
public record ByteTable(HvxOps hvx, IntUnaryOperator entry) {
    public static final int SEGMENT = 32;

    /** The entries of the indexes that lie in one segment, and zero for the others. */
    public Value lookUp(Value indexes, int segment) {
        return hvx.op(HexagonOp.V6_vlutvvb, indexes, registerWith(segment), segment);
    }

    /** The same, or-ed into {@code found}. */
    public Value lookUpInto(Value found, Value indexes, int segment) {
        return hvx.op(HexagonOp.V6_vlutvvb_oracc, found, indexes, registerWith(segment), Constant.i32(segment));
    }

    /** A register holds its first half of the entries in the even bytes, and the rest in the odd ones. */
    private Value registerWith(int segment) {
        int size = hvx.vectorBytes();
        int first = segment * SEGMENT / size * size;
        return hvx.constant(Byte.SIZE, at -> entry.applyAsInt(first + at / 2 + at % 2 * (size / 2)));
    }
}
