package hvx.codegen.matrix;

import hvx.codegen.matrix.MatrixCall.Transfer;
import hvx.core.analysis.Effect;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Instruction;
import hvx.core.ir.Layout;
import hvx.core.ir.Type;
import hvx.core.ir.Value;

/**
 * A matrix in memory, or the part of one from some element on.
 *
 * @param stride the bytes from one column to the next, as an {@code i32}
 */
record MatrixRegion(Value pointer, Value stride, Type element, int alignment) {
    static MatrixRegion of(Transfer transfer, Builder ir) {
        Value stride = ir.resize(transfer.stride(), Integer.SIZE, false);
        Type element = transfer.element();
        return new MatrixRegion(transfer.pointer(), ir.mul(stride, width(element)), element, transfer.alignment());
    }

    /** What a plain load or store touches. */
    static MatrixRegion ofPlain(Instruction access, MatrixShape shape, Type element) {
        return dense(
                Effect.pointers(access).getOnly(),
                shape,
                element,
                access.detail(Detail.Memory.class).alignment());
    }

    static MatrixRegion dense(Value pointer, MatrixShape shape, Type element, int alignment) {
        return new MatrixRegion(pointer, Constant.i32((long) shape.rows() * width(element)), element, alignment);
    }

    static int width(Type element) {
        return (int) Layout.allocationSize(element);
    }

    /** Whether a vector has its elements as far apart as an array has. */
    static boolean isPacked(Type element) {
        return Layout.bits(element) == (long) Byte.SIZE * width(element);
    }

    /** Whether no gap parts the columns. */
    boolean isDense(MatrixShape shape) {
        return shape.columns() == 1 || stride.equals(Constant.i32((long) shape.rows() * width(element)));
    }

    MatrixRegion right(Builder ir, int columns) {
        return right(ir, Constant.i32(1), columns);
    }

    /** The region so many times so many columns further on. */
    MatrixRegion right(Builder ir, Value times, int columns) {
        return columns == 0 ? this : moved(ir, times, ir.mul(stride, columns));
    }

    MatrixRegion down(Builder ir, int rows) {
        return down(ir, Constant.i32(1), rows);
    }

    MatrixRegion down(Builder ir, Value times, int rows) {
        return rows == 0 ? this : moved(ir, times, Constant.i32((long) rows * width(element)));
    }

    /** The bytes from the first element to just past the last. */
    Value extent(Builder ir, MatrixShape shape) {
        return ir.add(ir.mul(stride, shape.columns() - 1), (long) shape.rows() * width(element));
    }

    Instruction load(Builder ir, int lanes) {
        return ir.load(new Type.Vector(lanes, element), pointer, alignment);
    }

    Value loadElement(Builder ir) {
        return ir.load(element, pointer, Math.min(alignment, width(element)));
    }

    Instruction store(Builder ir, Value value) {
        return ir.store(value, pointer, alignment);
    }

    /** The alignment that a move by a multiple of so many bytes is sure to keep. */
    int alignmentAfter(Value bytes) {
        return Integer.lowestOneBit(
                alignment | (bytes instanceof Constant.Int number ? (int) number.value() : width(element)));
    }

    private MatrixRegion moved(Builder ir, Value times, Value bytes) {
        return times.equals(Constant.i32(0))
                ? this
                : new MatrixRegion(ir.offset(pointer, ir.mul(times, bytes)), stride, element, alignmentAfter(bytes));
    }
}
