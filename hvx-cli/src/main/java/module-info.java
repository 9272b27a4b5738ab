import org.jspecify.annotations.NullMarked;

/** The {@code hvx} command. Only {@code hvx.cli.api} is supported. */
@NullMarked
@SuppressWarnings("requires-automatic") // j2html names its module, but does not describe it.
module hvx.cli {
    requires transitive hvx.core;
    requires hvx.align;
    requires hvx.codegen;
    requires hvx.sim;
    requires hvx.prove;
    requires com.j2html;
    requires info.picocli;
    requires org.objectweb.asm.commons;
    requires com.fasterxml.jackson.databind;

    exports hvx.cli.api;

    opens hvx.cli to
            info.picocli;
    opens hvx.cli.compile to
            info.picocli;
    opens hvx.cli.option to
            info.picocli;
    opens hvx.cli.run to
            info.picocli;
    opens hvx.cli.verify to
            info.picocli;
}
