import org.jspecify.annotations.NullMarked;

/** Address info and the align-vectors transform. Only {@code hvx.align.api} is supported. */
@NullMarked
module hvx.align {
    requires transitive hvx.core;

    exports hvx.align.api;
    exports hvx.align.cost to
            hvx.codegen,
            hvx.cli;
    exports hvx.align.loop to
            hvx.codegen;
    exports hvx.align.pass to
            hvx.codegen;
    exports hvx.align.pipeline to
            hvx.codegen;
    exports hvx.align.shield to
            hvx.codegen;
    exports hvx.align.vectorize to
            hvx.codegen;
}
