package hvx.codegen.api;

import hvx.codegen.driver.CodeGenerator;
import hvx.codegen.driver.CompileSettings;
import hvx.codegen.matrix.MatrixLayout;
import hvx.codegen.print.Sections;
import hvx.codegen.select.value.SmallData;
import hvx.core.api.Remark;
import hvx.core.api.Source;
import hvx.core.api.TargetOverride;
import hvx.core.text.IrReader;
import java.util.List;
import java.util.function.Consumer;

/**
 * Compiles LLVM IR for Hexagon, with no LLVM, as {@code hvx compile} does. Immutable, and safe to share between threads.
 *
 * <pre>{@code
 * String assembly = Compiler.standard().withRemarks(System.err::println).toAssembly(new Source("add.ll", text));
 * }</pre>
 */
public final class Compiler {
    private final CompileSettings settings;

    private Compiler(CompileSettings settings) {
        this.settings = settings;
    }

    /** Runs every pass. Takes each function's target from its attributes, and position independence from the module. */
    public static Compiler standard() {
        return new Compiler(CompileSettings.STANDARD);
    }

    public Compiler withTarget(TargetOverride target) {
        return new Compiler(settings.withTarget(target));
    }

    /** Whether to make position-independent code even of a module that does not ask for it. */
    public Compiler withPositionIndependence(boolean always) {
        return new Compiler(settings.withPositionIndependence(always));
    }

    /** Whether each function, and each variable, gets a section of its own, which a linker can drop. */
    public Compiler withOwnSections(boolean forFunctions, boolean forData) {
        return new Compiler(settings.withSections(new Sections(forFunctions, forData, true, true, SmallData.NONE)));
    }

    /** Whether to realign even where the cost model declines. */
    public Compiler withAlways(boolean always) {
        return new Compiler(settings.withAlways(always));
    }

    /** Whether to vectorize every loop that gains, as by default, or only those whose pragma asks. */
    public Compiler withVectorizing(boolean unasked) {
        return new Compiler(settings.withVectorizing(unasked));
    }

    /** Whether the matrix intrinsics order elements row by row, and not column by column. */
    public Compiler withRowMajor(boolean rowMajor) {
        return new Compiler(settings.withLayout(rowMajor ? MatrixLayout.ROW_MAJOR : MatrixLayout.COLUMN_MAJOR));
    }

    /** The names of the lowerings that it runs, in order. */
    public List<String> passes() {
        return settings.lowerings();
    }

    /**
     * Runs these lowerings alone, in this order. The back end takes any IR, so with none it still compiles.
     *
     * @throws IllegalArgumentException if a name is not among the {@link #passes} of {@link #standard}
     */
    public Compiler withPasses(List<String> names) {
        return new Compiler(settings.withLowerings(names));
    }

    /** Gives the listener what each pass chose, on the caller's thread and in the same order each time. */
    public Compiler withRemarks(Consumer<Remark> listener) {
        return new Compiler(settings.withDiagnostics(settings.diagnostics().withRemarks(listener)));
    }

    /**
     * Gives the printer the code after each of these passes, as {@code --print-after} shows it.
     *
     * @throws IllegalArgumentException if no pass has such a name. The message lists the names.
     */
    public Compiler withPrintAfter(List<String> passes, Consumer<String> printer) {
        return new Compiler(settings.withDiagnostics(settings.diagnostics().withPrinting(passes, printer)));
    }

    /** Whether to check what each pass leaves. A fault is the toolkit's, and is an {@link IllegalStateException}. */
    public Compiler withChecks(boolean checks) {
        return new Compiler(settings.withDiagnostics(settings.diagnostics().withChecks(checks)));
    }

    /**
     * Returns lowered IR for {@code llc} or clang, as {@code hvx lower} does.
     *
     * @throws InputException if the text is not well-formed IR for Hexagon
     */
    public String toLoweredIr(Source source) {
        return new CodeGenerator(settings).lowered(IrReader.read(source));
    }

    /**
     * Returns assembly for {@code hvx asm} or LLVM's assembler.
     *
     * @throws InputException if the text is not well-formed IR for Hexagon, or holds something that cannot be compiled
     */
    public String toAssembly(Source source) {
        return new CodeGenerator(settings).assembly(IrReader.read(source));
    }

    /**
     * Returns a relocatable ELF object.
     *
     * @throws InputException as {@link #toAssembly} does
     */
    public byte[] toObject(Source source) {
        return new CodeGenerator(settings).object(IrReader.read(source));
    }
}
