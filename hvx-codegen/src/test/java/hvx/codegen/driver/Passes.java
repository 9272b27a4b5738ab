package hvx.codegen.driver;

import hvx.align.cost.BackEnd;
import hvx.codegen.abi.FrameNeeds;
import hvx.codegen.legal.LegalForm;
import hvx.codegen.mir.MachineFunction;
import hvx.codegen.select.Selected;
import hvx.codegen.select.Selector;
import hvx.core.api.Source;
import hvx.core.api.Target;
import hvx.core.api.TargetOverride;
import hvx.core.ir.Function;
import hvx.core.ir.IrModule;
import hvx.core.pass.Pass;
import hvx.core.pass.PassContext;
import hvx.core.rules.RuleSet;
import hvx.core.text.IrReader;
import java.util.Map;
import java.util.function.Consumer;
import org.eclipse.collections.api.factory.Lists;

/** Parts of the pass list, for the tests of other packages. */
public final class Passes {
    /** What the machine passes learn of a processor is kept from one function to the next. */
    private final ModuleJob module =
            job(IrReader.read(new Source("empty.ll", "define void @f() { ret void }")), TargetOverride.NONE);

    /** Runs the chosen lowerings, with no shield against LLVM round them. */
    public static void lower(IrModule module, CompileSettings settings) {
        ModuleJob job = new ModuleJob(module, settings, BackEnd.LLC);
        settings.lowerings().forEach(name -> PassList.loweringNamed(name).run(job, PassContext.quiet(Target.DEFAULT)));
    }

    /** The pass {@code types}, which here takes a function without HVX too. */
    public static Pass<Function> types() {
        return (function, context) -> {
            boolean hasHvx = function.mayUseHvx(TargetOverride.NONE);
            if (!hasHvx || !new LegalForm(context.target()).admits(function)) {
                ModuleJob module =
                        job(function.module(), hasHvx ? TargetOverride.of(context.target()) : TargetOverride.NONE);
                PassList.LEGALIZE.run(new FunctionJob(module, module.settings(), function), context);
            }
        };
    }

    /** Takes machine IR to packets, with a frame of the caller's making. */
    public void pack(MachineFunction code, Consumer<MachineFunction> frame) {
        Function source = module.module().definitions().getOnly();
        FunctionJob job = new FunctionJob(module, module.settings(), source);
        job.adopt(new Selected(source, code, new FrameNeeds(code), Lists.immutable.empty(), Map.of(), Map.of()));
        PassRow.sequence(PassList.ALLOCATE, PassRows.machine("frame", frame), PassList.PACK)
                .run(job, PassContext.quiet(code.target()));
    }

    /** The assembly of a module that selection can take as it is, by these scalar rules. */
    public static String fromSelection(IrModule ir, RuleSet rules) {
        ModuleJob module = job(ir, TargetOverride.NONE);
        PassRow<FunctionJob> select = PassRows.function(
                "select",
                job -> job.adopt(Selector.select(
                        job.function(), job.target(), module.writer().symbols(), rules)));
        module.compile("compile", PassRow.sequence(select, PassList.ALLOCATE, PassList.FINISH));
        return module.text();
    }

    private static ModuleJob job(IrModule module, TargetOverride target) {
        return new ModuleJob(module, CompileSettings.STANDARD.withTarget(target), BackEnd.OWN);
    }
}
