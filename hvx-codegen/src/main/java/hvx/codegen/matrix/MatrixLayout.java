package hvx.codegen.matrix;

import java.util.Locale;

/** How the matrix intrinsics of a module lay a matrix out, in a vector and in memory. */
public enum MatrixLayout {
    COLUMN_MAJOR,
    /** Rows are consecutive, and a stride is the distance from one row to the next. */
    ROW_MAJOR;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
