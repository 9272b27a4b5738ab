import org.jspecify.annotations.NullMarked;

/** LLVM IR and its analyses, the instruction table and the assembler. Only {@code hvx.core.api} is supported. */
@NullMarked
module hvx.core {
    requires transitive org.jspecify;
    requires transitive org.eclipse.collections.api;
    requires transitive org.eclipse.collections.impl;

    exports hvx.core.api;
    exports hvx.core.isa to
            hvx.align,
            hvx.codegen,
            hvx.sim,
            hvx.cli,
            hvx.prove;
    exports hvx.core.packet to
            hvx.codegen,
            hvx.sim,
            hvx.cli,
            hvx.prove;
    exports hvx.core.meaning to
            hvx.codegen,
            hvx.align,
            hvx.sim,
            hvx.prove;
    exports hvx.core.abi to
            hvx.codegen,
            hvx.sim,
            hvx.prove;
    exports hvx.core.host to
            hvx.cli;
    exports hvx.core.asm to
            hvx.codegen,
            hvx.sim,
            hvx.cli;
    exports hvx.core.elf to
            hvx.align,
            hvx.codegen,
            hvx.sim,
            hvx.cli;
    exports hvx.core.analysis to
            hvx.align,
            hvx.codegen,
            hvx.sim,
            hvx.cli,
            hvx.prove;
    exports hvx.core.graph to
            hvx.align,
            hvx.codegen,
            hvx.sim,
            hvx.cli,
            hvx.prove;
    exports hvx.core.source to
            hvx.sim,
            hvx.cli;
    exports hvx.core.check to
            hvx.align,
            hvx.codegen,
            hvx.cli;
    exports hvx.core.print to
            hvx.align,
            hvx.codegen,
            hvx.cli;
    exports hvx.core.text to
            hvx.align,
            hvx.codegen,
            hvx.sim,
            hvx.cli;
    exports hvx.core.timing to
            hvx.align,
            hvx.codegen,
            hvx.sim;
    exports hvx.core.pass to
            hvx.align,
            hvx.codegen,
            hvx.cli;
    exports hvx.core.emit to
            hvx.align,
            hvx.codegen,
            hvx.prove;
    exports hvx.core.transform to
            hvx.align,
            hvx.codegen,
            hvx.cli;
    exports hvx.core.rules to
            hvx.codegen;
    exports hvx.core.loop to
            hvx.align,
            hvx.codegen;
    exports hvx.core.ir to
            hvx.align,
            hvx.codegen,
            hvx.sim,
            hvx.cli,
            hvx.prove;

    uses hvx.core.api.Assembly.Provider;

    provides hvx.core.api.Assembly.Provider with
            hvx.core.asm.AssemblyProvider;
}
