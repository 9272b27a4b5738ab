package hvx.codegen.matrix;

import hvx.core.ir.Layout;
import hvx.core.ir.Type;

/** The size of a column-major matrix. */
record MatrixShape(int rows, int columns) {
    int lanes() {
        return rows * columns;
    }

    MatrixShape transposed() {
        return new MatrixShape(/* rows= */ columns, /* columns= */ rows);
    }

    /** How many columns are worked on at once: as many as fill a register, or one. */
    int columnsPerPanel(Type element, int vectorBytes) {
        return (int) Math.max(1, vectorBytes / (rows * Layout.storeSize(element)));
    }

    @Override
    public String toString() {
        return rows + "x" + columns;
    }
}
