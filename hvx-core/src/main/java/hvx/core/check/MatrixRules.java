package hvx.core.check;

import hvx.core.ir.Constant;
import hvx.core.ir.Instruction;
import hvx.core.ir.Type;
import org.jspecify.annotations.Nullable;

/** The operands of the matrix intrinsics, whose dimensions must be constants that fit their vectors. */
record MatrixRules(Instruction call) {
    private static final String PLACE = "a pointer, a stride, and as constants an i1, its rows and its columns";

    /** What a matrix intrinsic takes, if the call gives something else. */
    static @Nullable String need(Instruction call) {
        MatrixRules rules = new MatrixRules(call);
        return switch (call.intrinsic()) {
            case MATRIX_TRANSPOSE -> rules.isTranspose() ? null : "a vector, and its rows and columns as constants";
            case MATRIX_MULTIPLY ->
                rules.isProduct()
                        ? null
                        : "two vectors of its result's elements, and three constant dimensions that fit them";
            case MATRIX_COLUMN_MAJOR_LOAD -> rules.takes(5) && rules.isPlace(0, call.type()) ? null : PLACE;
            case MATRIX_COLUMN_MAJOR_STORE ->
                rules.takes(6) && call.type() == Type.Special.VOID && rules.isPlace(1, rules.type(0))
                        ? null
                        : "a vector, " + PLACE;
            default -> null;
        };
    }

    private boolean isTranspose() {
        return takes(3) && type(0).equals(call.type()) && fits(call.type(), 1, 2);
    }

    private boolean isProduct() {
        Type element = Type.scalarOf(call.type());
        return takes(5)
                && fits(type(0), 2, 3)
                && fits(type(1), 3, 4)
                && fits(call.type(), 2, 4)
                && Type.scalarOf(type(0)).equals(element)
                && Type.scalarOf(type(1)).equals(element);
    }

    private boolean isPlace(int pointer, Type matrix) {
        return type(pointer) instanceof Type.Pointer
                && type(pointer + 1) instanceof Type.Int
                && call.operand(pointer + 2) instanceof Constant.Int flag
                && flag.type().equals(Type.I1)
                && fits(matrix, pointer + 3, pointer + 4);
    }

    private boolean fits(Type matrix, int rows, int columns) {
        return matrix instanceof Type.Vector vector
                && !(vector.element() instanceof Type.Pointer)
                && dimension(rows) * dimension(columns) == vector.lanes();
    }

    /** Zero unless it is a positive constant. */
    private long dimension(int operand) {
        return call.operand(operand) instanceof Constant.Int number
                        && number.type().equals(Type.I32)
                ? Math.max(0, number.value())
                : 0;
    }

    private boolean takes(int arguments) {
        return call.operandCount() == arguments + 1;
    }

    private Type type(int operand) {
        return call.operand(operand).type();
    }
}
