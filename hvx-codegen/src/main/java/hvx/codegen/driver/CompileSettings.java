package hvx.codegen.driver;

import hvx.codegen.matrix.MatrixLayout;
import hvx.codegen.print.Sections;
import hvx.core.api.TargetOverride;
import java.util.List;

/**
 * All that a user can choose of a run of the passes.
 *
 * @param lowerings those of {@link PassList#lowerings} that run, in their order
 * @param vectorizes whether to vectorize loops that have no pragma to ask for it
 * @param positionIndependent whether the code must be so even if the module does not ask for it
 */
public record CompileSettings(
        TargetOverride target,
        List<String> lowerings,
        boolean vectorizes,
        Strategy strategy,
        MatrixLayout layout,
        boolean positionIndependent,
        Sections sections,
        Diagnostics diagnostics) {
    public static final CompileSettings STANDARD = new CompileSettings(
            TargetOverride.NONE,
            PassList.lowerings(),
            true,
            Strategy.COMPILE,
            MatrixLayout.COLUMN_MAJOR,
            false,
            Sections.SHARED,
            Diagnostics.NONE);

    public CompileSettings withTarget(TargetOverride target) {
        return new CompileSettings(
                target, lowerings, vectorizes, strategy, layout, positionIndependent, sections, diagnostics);
    }

    /** Throws {@link IllegalArgumentException}, with the right names, at a wrong one. */
    public CompileSettings withLowerings(List<String> names) {
        List<String> known = PassList.lowerings(names);
        return new CompileSettings(
                target, known, vectorizes, strategy, layout, positionIndependent, sections, diagnostics);
    }

    public CompileSettings withVectorizing(boolean unasked) {
        return new CompileSettings(
                target, lowerings, unasked, strategy, layout, positionIndependent, sections, diagnostics);
    }

    public CompileSettings withStrategy(Strategy strategy) {
        return new CompileSettings(
                target, lowerings, vectorizes, strategy, layout, positionIndependent, sections, diagnostics);
    }

    /** Whether to realign even where the cost model declines. */
    public CompileSettings withAlways(boolean always) {
        return withStrategy(always ? Strategy.STREAMS : Strategy.COMPILE);
    }

    public CompileSettings withLayout(MatrixLayout layout) {
        return new CompileSettings(
                target, lowerings, vectorizes, strategy, layout, positionIndependent, sections, diagnostics);
    }

    public CompileSettings withPositionIndependence(boolean always) {
        return new CompileSettings(target, lowerings, vectorizes, strategy, layout, always, sections, diagnostics);
    }

    public CompileSettings withSections(Sections sections) {
        return new CompileSettings(
                target, lowerings, vectorizes, strategy, layout, positionIndependent, sections, diagnostics);
    }

    public CompileSettings withDiagnostics(Diagnostics diagnostics) {
        return new CompileSettings(
                target, lowerings, vectorizes, strategy, layout, positionIndependent, sections, diagnostics);
    }
}
