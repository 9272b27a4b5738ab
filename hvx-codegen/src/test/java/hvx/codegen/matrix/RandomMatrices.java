package hvx.codegen.matrix;

import java.util.List;
import java.util.Random;

/**
 * Draws a function that loads, combines and stores matrices. A seed gives the same work in both layouts, spelled with
 * rows and columns swapped.
 */
final class RandomMatrices {
    /** No dimension is larger, so this stride and more are valid. */
    static final int LEAST_STRIDE = 160;

    private static final List<String> ELEMENTS = List.of("i8", "i16", "i16", "i32", "i32", "i64", "half", "float");

    private record Matrix(String name, int rows, int columns) {}

    private final Random random;
    private final boolean rowMajor;
    private final String element;
    private final int bytes;
    private final int perRegister;
    private final StringBuilder body = new StringBuilder();
    private int values;

    private RandomMatrices(long seed, int vectorBytes, MatrixLayout layout) {
        this.random = new Random(seed * 0x9e3779b97f4a7c15L);
        this.rowMajor = layout == MatrixLayout.ROW_MAJOR;
        this.element = ELEMENTS.get(random.nextInt(ELEMENTS.size()));
        this.bytes =
                element.equals("half") ? 2 : element.equals("float") ? 4 : Integer.parseInt(element.substring(1)) / 8;
        this.perRegister = vectorBytes / bytes;
    }

    static String text(long seed, int vectorBytes, MatrixLayout layout) {
        return new RandomMatrices(seed, vectorBytes, layout).draw();
    }

    private String draw() {
        int rows =
                switch (random.nextInt(4)) {
                    case 0 -> 1 + random.nextInt(8);
                    case 1 -> Math.min(LEAST_STRIDE, perRegister * (1 + random.nextInt(3)));
                    default -> 1 + random.nextInt(Math.min(LEAST_STRIDE, 3 * perRegister));
                };
        store(matrix(rows, side(), 1 + random.nextInt(2)));
        return "define void @f(ptr " + (random.nextBoolean() ? "noalias " : "")
                + "%out, ptr %a, ptr %b, i32 %stride) {\n" + body + "  ret void\n}\n";
    }

    private int side() {
        return 1 + random.nextInt(random.nextInt(4) == 0 ? 26 : 6);
    }

    private Matrix matrix(int rows, int columns, int depth) {
        if (depth == 0) {
            return load(rows, columns);
        }
        return switch (random.nextInt(5)) {
            case 0 -> transpose(matrix(columns, rows, depth - 1));
            case 1 -> combine(matrix(rows, columns, depth - 1), matrix(rows, columns, 0));
            default -> {
                int inner = side();
                yield multiply(matrix(rows, inner, depth - 1), matrix(inner, columns, random.nextInt(depth)));
            }
        };
    }

    private Matrix load(int rows, int columns) {
        String pointer = random.nextBoolean() ? "%a" : "%b";
        return define(
                rows,
                columns,
                random.nextInt(5) == 0
                        ? "load " + type(rows, columns) + ", ptr " + pointer + ", align 8"
                        : "call " + type(rows, columns) + " @llvm.matrix.column.major.load." + suffix(rows, columns)
                                + ".i32(" + place(pointer, rows, columns) + ")");
    }

    private void store(Matrix matrix) {
        body.append(
                random.nextInt(5) == 0
                        ? "  store " + typed(matrix) + ", ptr %out, align 8\n"
                        : "  call void @llvm.matrix.column.major.store." + suffix(matrix.rows, matrix.columns) + ".i32("
                                + typed(matrix) + ", " + place("%out", matrix.rows, matrix.columns) + ")\n");
    }

    private String place(String pointer, int rows, int columns) {
        String stride = List.of("%stride", "" + rows, "" + (rows + 1 + random.nextInt(9)))
                .get(random.nextInt(3));
        String alignment = List.of("", "align 1 ", "align " + bytes + " ").get(random.nextInt(3));
        return "ptr " + alignment + pointer + ", i32 " + stride + ", i1 " + (random.nextInt(8) == 0) + ", "
                + dimensions(rows, columns);
    }

    private Matrix transpose(Matrix matrix) {
        return define(
                matrix.columns,
                matrix.rows,
                "call " + type(matrix.rows, matrix.columns) + " @llvm.matrix.transpose."
                        + suffix(matrix.rows, matrix.columns) + "(" + typed(matrix) + ", "
                        + dimensions(matrix.rows, matrix.columns) + ")");
    }

    private Matrix combine(Matrix left, Matrix right) {
        boolean isInteger = element.startsWith("i");
        if (isInteger && random.nextBoolean()) {
            Matrix less = define(left.rows, left.columns, "icmp slt " + typed(left) + ", " + right.name);
            return define(
                    left.rows,
                    left.columns,
                    "select " + typed(less).replace(element, "i1") + ", " + typed(left) + ", " + typed(right));
        }
        return define(left.rows, left.columns, (isInteger ? "sub " : "fsub ") + typed(left) + ", " + right.name);
    }

    private Matrix multiply(Matrix left, Matrix right) {
        Matrix first = rowMajor ? right : left;
        Matrix second = rowMajor ? left : right;
        String name = suffix(left.rows, right.columns) + "." + suffix(first.rows, first.columns) + "."
                + suffix(second.rows, second.columns);
        String sizes = "i32 " + (rowMajor ? right.columns : left.rows) + ", i32 " + left.columns + ", i32 "
                + (rowMajor ? left.rows : right.columns);
        return define(
                left.rows,
                right.columns,
                "call " + type(left.rows, right.columns) + " @llvm.matrix.multiply." + name + "(" + typed(first) + ", "
                        + typed(second) + ", " + sizes + ")");
    }

    private String dimensions(int rows, int columns) {
        return "i32 " + (rowMajor ? columns : rows) + ", i32 " + (rowMajor ? rows : columns);
    }

    private Matrix define(int rows, int columns, String instruction) {
        String name = "%v" + values++;
        body.append("  " + name + " = " + instruction + "\n");
        return new Matrix(name, rows, columns);
    }

    private String typed(Matrix matrix) {
        return type(matrix.rows, matrix.columns) + " " + matrix.name;
    }

    private String type(int rows, int columns) {
        return "<" + rows * columns + " x " + element + ">";
    }

    private String suffix(int rows, int columns) {
        return "v" + rows * columns + (element.startsWith("i") ? "i" : "f") + 8 * bytes;
    }
}
