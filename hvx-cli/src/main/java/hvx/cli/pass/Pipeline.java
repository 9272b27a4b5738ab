package hvx.cli.pass;

import hvx.align.cost.BackEnd;
import hvx.align.shield.Shield;
import hvx.codegen.driver.ModuleCheck;
import hvx.codegen.matrix.LowerMatrices;
import hvx.codegen.matrix.MatrixLayout;
import hvx.core.api.Location;
import hvx.core.api.Target;
import hvx.core.api.TargetOverride;
import hvx.core.ir.Function;
import hvx.core.ir.IrModule;
import hvx.core.pass.PassChecks;
import hvx.core.pass.PassContext;
import java.util.List;

/**
 * Some passes, and their settings. Each pass sees every function before the next pass sees any.
 *
 * @param always whether to realign even where the cost model declines
 */
public record Pipeline(
        List<Pass> passes,
        TargetOverride target,
        BackEnd backEnd,
        boolean always,
        MatrixLayout layout,
        PassChecks checks) {
    /** Follows a run. */
    public interface Listener {
        Listener NONE = new Listener() {};

        default void remark(Pass pass, Location place, String text) {}

        default void finished(Pass pass, IrModule module) {}
    }

    /** For {@code llc}, with column-major matrices. */
    public Pipeline(List<Pass> passes, TargetOverride target, boolean always) {
        this(passes, target, BackEnd.LLC, always, MatrixLayout.COLUMN_MAJOR, PassChecks.DEFAULT);
    }

    public static Pipeline standard(TargetOverride target) {
        return new Pipeline(Pass.all(), target, false);
    }

    public Pipeline forOwnBackEnd() {
        return new Pipeline(passes, target, BackEnd.OWN, always, layout, checks);
    }

    public Pipeline withLayout(MatrixLayout layout) {
        return new Pipeline(passes, target, backEnd, always, layout, checks);
    }

    public Pipeline withChecks(PassChecks checks) {
        return new Pipeline(passes, target, backEnd, always, layout, checks);
    }

    /** Leaves alone a function whose attributes rule HVX out. */
    public void run(IrModule module, Listener listener) {
        if (backEnd == BackEnd.LLC) {
            Shield shield = Shield.lift(module);
            runPasses(module, listener);
            shield.raise(target);
            module.definitions().each(function -> checks.after("shield", function));
            return;
        }
        Shield.remove(module, target);
        // Before a pass rewrites an instruction, and with it drops what it asks for.
        ModuleCheck.run(module, target);
        runPasses(module, listener);
        if (layout != MatrixLayout.COLUMN_MAJOR) {
            // The back end would read as column-major the calls that the passes have left.
            module.definitions().each(function -> new LowerMatrices(layout)
                    .expandCalls(function, PassContext.quiet(targetOf(function))));
        }
    }

    private void runPasses(IrModule module, Listener listener) {
        for (Pass pass : passes) {
            for (Function function : module.definitions()) {
                if (function.mayUseHvx(target)) {
                    pass.step(this)
                            .run(
                                    function,
                                    new PassContext(
                                            targetOf(function),
                                            pass.toString(),
                                            module.source().name(),
                                            remark -> listener.remark(pass, remark.place(), remark.text()),
                                            checks));
                    checks.after(pass.toString(), function);
                }
            }
            listener.finished(pass, module);
        }
    }

    Target targetOf(Function function) {
        return target.applyTo(function.statedTarget());
    }
}
