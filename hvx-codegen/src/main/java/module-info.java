import org.jspecify.annotations.NullMarked;

/** The pass list, the lowerings of LLVM IR and the back end. Only {@code hvx.codegen.api} is supported. */
@NullMarked
module hvx.codegen {
    requires transitive hvx.core;
    requires hvx.align;

    exports hvx.codegen.api;
    exports hvx.codegen.driver to
            hvx.cli;
    exports hvx.codegen.print to
            hvx.cli;
    exports hvx.codegen.select.value to
            hvx.cli;
    exports hvx.codegen.matrix to
            hvx.cli;

    // The table reader loads the rules, and the list of what is supported.
    opens hvx.codegen.debug to
            hvx.core;
    opens hvx.codegen.driver to
            hvx.core;
    opens hvx.codegen.select to
            hvx.core;
}
