package hvx.cli.api;

import hvx.codegen.api.Compiler;
import hvx.core.api.InputException;
import hvx.core.api.Source;
import hvx.core.api.TargetOverride;
import java.util.ArrayList;
import java.util.List;

/**
 * A front for {@link Compiler} that returns lowered IR together with its remarks.
 * Immutable, and safe to share between threads.
 *
 * <pre>{@code
 * String lowered = Lowerer.standard().withPasses(List.of("shuffles")).lower(new Source("in.ll", text)).ir();
 * }</pre>
 */
public final class Lowerer {
    private final Compiler compiler;

    private Lowerer(Compiler compiler) {
        this.compiler = compiler;
    }

    /** Runs every pass, and takes each function's target from its attributes. */
    public static Lowerer standard() {
        return new Lowerer(Compiler.standard());
    }

    /** The names of the passes that it runs, in order. */
    public List<String> passes() {
        return compiler.passes();
    }

    /**
     * Runs these passes alone, in this order.
     *
     * @throws IllegalArgumentException if a name is not among the passes of {@link #standard}
     */
    public Lowerer withPasses(List<String> names) {
        return new Lowerer(compiler.withPasses(names));
    }

    public Lowerer withTarget(TargetOverride target) {
        return new Lowerer(compiler.withTarget(target));
    }

    /** Whether to realign even where the cost model declines. */
    public Lowerer withAlways(boolean always) {
        return new Lowerer(compiler.withAlways(always));
    }

    /** Whether the matrix intrinsics order elements row by row, and not column by column. */
    public Lowerer withRowMajor(boolean rowMajor) {
        return new Lowerer(compiler.withRowMajor(rowMajor));
    }

    /**
     * Lowers a module of LLVM IR text. The result is for {@code llc}, clang or the toolkit's back end.
     *
     * @throws InputException if the text is not well-formed IR for Hexagon
     */
    public Lowering lower(Source source) {
        List<Lowering.Remark> remarks = new ArrayList<>();
        String ir = compiler.withRemarks(
                        said -> remarks.add(new Lowering.Remark(said.pass(), said.place(), said.text())))
                .toLoweredIr(source);
        return new Lowering(ir, remarks);
    }

    /**
     * Lowers a module for the toolkit's own back end and compiles it, as {@code hvx compile} does.
     *
     * @throws InputException if the text is not well-formed IR for Hexagon, or holds something that cannot be compiled
     */
    public String compileToAssembly(Source source) {
        return compiler.toAssembly(source);
    }

    /** As {@link #compileToAssembly}, but returns a relocatable ELF object. */
    public byte[] compileToObject(Source source) {
        return compiler.toObject(source);
    }
}
