package hvx.codegen.matrix;

import hvx.core.ir.Attributes;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Instruction;
import hvx.core.ir.Layout;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.Optional;

/**
 * A call of a matrix intrinsic, in column-major terms. A row-major matrix is its own transpose in those, so reading one
 * swaps its dimensions, and the operands of a product. Operands are read from the call, as they may yet be replaced.
 */
sealed interface MatrixCall {
    Instruction call();

    /** Of the result, or of what is stored. */
    MatrixShape shape();

    record Transpose(Instruction call, MatrixShape shape) implements MatrixCall {}

    record Product(Instruction call, MatrixShape shape, int inner, boolean swapped) implements MatrixCall {
        Value left() {
            return call.operand(swapped ? 1 : 0);
        }

        Value right() {
            return call.operand(swapped ? 0 : 1);
        }

        MatrixShape leftShape() {
            return new MatrixShape(shape.rows(), inner);
        }

        MatrixShape rightShape() {
            return new MatrixShape(inner, shape.columns());
        }

        Type element() {
            return Type.scalarOf(call.type());
        }

        @Override
        public String toString() {
            return swapped
                    ? "product of " + rightShape().transposed() + " and "
                            + leftShape().transposed()
                    : "product of " + leftShape() + " and " + rightShape();
        }
    }

    /** A load or a store. From the pointer on, its operands are pointer, stride and whether it is volatile. */
    record Transfer(Instruction call, MatrixShape shape, boolean isStore) implements MatrixCall {
        Type element() {
            return Type.scalarOf(isStore ? call.operand(0).type() : call.type());
        }

        Value pointer() {
            return call.operand(first());
        }

        /** In elements. */
        Value stride() {
            return call.operand(first() + 1);
        }

        boolean isVolatile() {
            return !call.operand(first() + 2).equals(Constant.FALSE);
        }

        int alignment() {
            Attributes stated = call.detail(Detail.Call.class).arguments().get(first());
            return stated.has("align") ? stated.alignment() : Layout.alignment(element());
        }

        private int first() {
            return isStore ? 1 : 0;
        }
    }

    static Optional<MatrixCall> of(Instruction call, MatrixLayout layout) {

        boolean swapped = layout == MatrixLayout.ROW_MAJOR;
        return Optional.ofNullable(
                switch (call.intrinsic()) {
                    case MATRIX_TRANSPOSE -> new Transpose(call, shape(call, 2, 1, swapped));
                    case MATRIX_MULTIPLY -> new Product(call, shape(call, 2, 4, swapped), number(call, 3), swapped);
                    case MATRIX_COLUMN_MAJOR_LOAD -> new Transfer(call, shape(call, 3, 4, swapped), false);
                    case MATRIX_COLUMN_MAJOR_STORE -> new Transfer(call, shape(call, 4, 5, swapped), true);
                    default -> null;
                });
    }

    private static MatrixShape shape(Instruction call, int rows, int columns, boolean swapped) {
        return new MatrixShape(number(call, swapped ? columns : rows), number(call, swapped ? rows : columns));
    }

    private static int number(Instruction call, int operand) {
        return (int) ((Constant.Int) call.operand(operand)).value();
    }
}
