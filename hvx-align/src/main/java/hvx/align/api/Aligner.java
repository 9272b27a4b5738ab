package hvx.align.api;

import hvx.align.cost.BackEnd;
import hvx.align.pass.AlignVectors;
import hvx.align.pipeline.PipelineLoops;
import hvx.align.shield.Shield;
import hvx.align.vectorize.LoopVectorizer;
import hvx.core.api.InputException;
import hvx.core.api.Source;
import hvx.core.api.TargetOverride;
import hvx.core.ir.IrModule;
import hvx.core.print.IrPrinter;
import hvx.core.text.IrReader;
import java.util.Optional;

/** The align-vectors transform and its settings. Immutable, and safe to share between threads. */
public final class Aligner {
    private final TargetOverride target;
    private final boolean always;
    private final Optional<Boolean> vectorizesUnasked;

    private Aligner(TargetOverride target, boolean always, Optional<Boolean> vectorizesUnasked) {
        this.vectorizesUnasked = vectorizesUnasked;
        this.target = target;
        this.always = always;
    }

    /** Takes each function's target from its attributes, and realigns where that pays or is needed. */
    public static Aligner standard() {
        return new Aligner(TargetOverride.NONE, false, Optional.empty());
    }

    public Aligner withTarget(TargetOverride target) {
        return new Aligner(target, always, vectorizesUnasked);
    }

    /** Whether to realign even where the cost model declines. */
    public Aligner withAlways(boolean always) {
        return new Aligner(target, always, vectorizesUnasked);
    }

    /**
     * Vectorizes scalar loops first, which it otherwise leaves alone.
     *
     * @param unasked whether to take every loop that gains, or only those whose pragma asks
     */
    public Aligner withVectorizer(boolean unasked) {
        return new Aligner(target, always, Optional.of(unasked));
    }

    /**
     * Realigns a module of LLVM IR text. The result is for {@code llc}, clang or the toolkit's back end.
     *
     * @throws InputException if the text is not well-formed IR for Hexagon
     */
    public Alignment align(Source source) {
        IrModule module = IrReader.read(source);
        Shield shield = Shield.lift(module);
        AlignReport report = transform(module);
        module.definitions().each(function -> PipelineLoops.run(function, target.applyTo(function.statedTarget())));
        shield.raise(target);
        return new Alignment(IrPrinter.print(module), report);
    }

    /**
     * Reports what {@link #align} would find and decide.
     *
     * @throws InputException if the text is not well-formed IR for Hexagon
     */
    public AlignReport analyze(Source source) {
        IrModule module = IrReader.read(source);
        Shield.lift(module);
        return transform(module);
    }

    private AlignReport transform(IrModule module) {
        return new AlignReport(module.definitions().collect(function -> {
            Reporter reporter = new Reporter(function, target.applyTo(function.statedTarget()));
            if (vectorizesUnasked.isPresent() && function.mayUseHvx(target)) {
                LoopVectorizer.run(
                        function,
                        target.applyTo(function.statedTarget()),
                        !vectorizesUnasked.get(),
                        reporter::scalarLoop);
            }
            new AlignVectors(target, BackEnd.LLC, always, false).run(function, reporter);
            return reporter.report();
        }));
    }
}
