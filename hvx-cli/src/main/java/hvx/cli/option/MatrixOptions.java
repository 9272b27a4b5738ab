package hvx.cli.option;

import hvx.codegen.matrix.MatrixLayout;
import picocli.CommandLine.Option;

/** The flag that says how to read the matrix intrinsics. */
public final class MatrixOptions {
    @Option(
            names = "--matrix-layout",
            paramLabel = "LAYOUT",
            description = "How the matrix intrinsics order elements: column-major (default) or row-major.")
    private MatrixLayout layout = MatrixLayout.COLUMN_MAJOR;

    public MatrixLayout layout() {
        return layout;
    }

    public boolean isRowMajor() {
        return layout == MatrixLayout.ROW_MAJOR;
    }
}
