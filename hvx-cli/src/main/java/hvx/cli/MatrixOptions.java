package hvx.cli;

import hvx.codegen.matrix.MatrixLayout;
import picocli.CommandLine.Option;

/** The flag that says how to read the matrix intrinsics. */
final class MatrixOptions {
    @Option(
            names = "--matrix-layout",
            paramLabel = "LAYOUT",
            description = "How the matrix intrinsics order elements: column-major (default) or row-major.")
    private MatrixLayout layout = MatrixLayout.COLUMN_MAJOR;

    MatrixLayout layout() {
        return layout;
    }

    boolean isRowMajor() {
        return layout == MatrixLayout.ROW_MAJOR;
    }
}
