package hvx.cli.api;

import hvx.cli.pass.Pass;
import hvx.cli.pass.Pipeline;
import hvx.codegen.driver.CodeGenerator;
import hvx.codegen.matrix.MatrixLayout;
import hvx.core.api.InputException;
import hvx.core.api.Location;
import hvx.core.api.Source;
import hvx.core.api.TargetOverride;
import hvx.core.ir.IrModule;
import hvx.core.text.IrPrinter;
import hvx.core.text.IrReader;
import java.util.ArrayList;
import java.util.List;

/**
 * What {@code hvx lower} does, and its settings. Immutable, and safe to share between threads.
 *
 * <pre>{@code
 * String lowered = Lowerer.standard().withPasses(List.of("shuffles")).lower(new Source("in.ll", text)).ir();
 * }</pre>
 */
public final class Lowerer {
    private final Pipeline pipeline;

    private Lowerer(Pipeline pipeline) {
        this.pipeline = pipeline;
    }

    /** Runs every pass, and takes each function's target from its attributes. */
    public static Lowerer standard() {
        return new Lowerer(Pipeline.standard(TargetOverride.NONE));
    }

    /** The names of the passes that it runs, in order. */
    public List<String> passes() {
        return pipeline.passes().stream().map(Pass::toString).toList();
    }

    /**
     * Runs these passes alone, in this order.
     *
     * @throws IllegalArgumentException if a name is not among the passes of {@link #standard}
     */
    public Lowerer withPasses(List<String> names) {
        return with(names.stream().map(Pass::named).toList(), pipeline.target(), pipeline.always());
    }

    public Lowerer withTarget(TargetOverride target) {
        return with(pipeline.passes(), target, pipeline.always());
    }

    /** Whether to realign even where the cost model declines. */
    public Lowerer withAlways(boolean always) {
        return with(pipeline.passes(), pipeline.target(), always);
    }

    /** Whether the matrix intrinsics order elements row by row, and not column by column. */
    public Lowerer withRowMajor(boolean rowMajor) {
        return new Lowerer(pipeline.withLayout(rowMajor ? MatrixLayout.ROW_MAJOR : MatrixLayout.COLUMN_MAJOR));
    }

    /**
     * Lowers a module of LLVM IR text. The result is for {@code llc}, clang or the toolkit's back end.
     *
     * @throws InputException if the text is not well-formed IR for Hexagon
     */
    public Lowering lower(Source source) {
        IrModule module = IrReader.read(source);
        List<Lowering.Remark> remarks = new ArrayList<>();
        pipeline.run(module, new Pipeline.Listener() {
            @Override
            public void remark(Pass pass, Location place, String text) {
                remarks.add(new Lowering.Remark(pass.toString(), place, text));
            }
        });
        return new Lowering(IrPrinter.print(module), remarks);
    }

    private Lowerer with(List<Pass> passes, TargetOverride target, boolean always) {
        return new Lowerer(new Pipeline(passes, target, always).withLayout(pipeline.layout()));
    }

    /**
     * Lowers a module for the toolkit's own back end and compiles it, as {@code hvx compile} does.
     *
     * @throws InputException if the text is not well-formed IR for Hexagon, or holds something that cannot be compiled
     */
    public String compileToAssembly(Source source) {
        return generator().assembly(loweredForOwnBackEnd(source));
    }

    /** As {@link #compileToAssembly}, but returns a relocatable ELF object. */
    public byte[] compileToObject(Source source) {
        return generator().object(loweredForOwnBackEnd(source));
    }

    private IrModule loweredForOwnBackEnd(Source source) {
        IrModule module = IrReader.read(source);
        pipeline.forOwnBackEnd().run(module, Pipeline.Listener.NONE);
        return module;
    }

    private CodeGenerator generator() {
        return new CodeGenerator(pipeline.target(), false, (place, text) -> {});
    }
}
