import org.jspecify.annotations.NullMarked;

/** The {@code hvx} command. */
@NullMarked
module hvx.cli {
    requires hvx.align;
    requires hvx.codegen;
    requires hvx.sim;
    requires info.picocli;
    requires com.fasterxml.jackson.databind;

    opens hvx.cli to
            info.picocli;
}
