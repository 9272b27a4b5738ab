package hvx.codegen.driver;

import hvx.codegen.legal.Legalization;
import hvx.codegen.mir.MachineFunction;
import hvx.codegen.mir.MirChecker.Stage;
import hvx.codegen.regalloc.ValueChecker;
import hvx.codegen.schedule.MachineModel;
import hvx.core.ir.Block;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.pass.Pass;
import hvx.core.pass.PassContext;
import hvx.core.transform.DeadCode;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.eclipse.collections.api.list.ListIterable;

/** Makes a row of each kind of pass. Most passes say nothing and ask nothing, and so come without a context. */
final class PassRows {
    private PassRows() {}

    static PassRow<ModuleJob> module(String name, Consumer<ModuleJob> pass) {
        return PassRow.of(name, (job, context) -> pass.accept(job));
    }

    /** Takes each function that may use HVX through the rows, whose remarks bear the name. */
    static PassRow<ModuleJob> lowering(String name, PassRow<FunctionJob> rows) {
        return new PassRow<ModuleJob>(rows.names(), (job, context) -> job.lower(name, rows)).named(name);
    }

    static PassRow<ModuleJob> lowering(String name, Setup setup) {
        return lowering(name, new PassRow<>(List.of(), setup::run));
    }

    /** Takes every function through the rows, which end in assembly. */
    static PassRow<ModuleJob> backEnd(String name, PassRow<FunctionJob> rows) {
        return new PassRow<ModuleJob>(rows.names(), (job, context) -> job.compile(name, rows)).named(name);
    }

    /** Makes a pass over IR that suits the function and the settings. */
    interface Setup {
        Pass<Function> passFor(FunctionJob job);

        default void run(FunctionJob job, PassContext context) {
            passFor(job).run(job.function(), context);
        }
    }

    /** For a pass that takes more of the job than its code. */
    static PassRow<FunctionJob> function(String name, Consumer<FunctionJob> pass) {
        return PassRow.of(name, (job, context) -> pass.accept(job));
    }

    /** For a pass that says whether it found anything to work on. */
    static PassRow<FunctionJob> attempt(String name, Predicate<FunctionJob> pass) {
        return function(name, job -> job.report(pass.test(job)));
    }

    static PassRow<FunctionJob> ir(String name, Consumer<Function> pass) {
        return function(name, job -> pass.accept(job.function()));
    }

    /** For a pass that takes the reachable instructions, each after its operands, and leaves dead what it replaces. */
    static PassRow<FunctionJob> rewrite(String name, Pass<ListIterable<Instruction>> pass) {
        return PassRow.of(name, (job, context) -> {
            Function function = job.function();
            int edits = function.edits();
            pass.run(function.controlFlow().reversePostOrder().flatCollect(Block::instructions), context);
            if (function.edits() != edits) {
                DeadCode.eraseFrom(function);
            }
        });
    }

    static PassRow<FunctionJob> types(String name, Consumer<Legalization> pass) {
        return function(name, job -> pass.accept(job.legalization()));
    }

    static PassRow<FunctionJob> machine(String name, Consumer<MachineFunction> pass) {
        return function(name, job -> pass.accept(job.code()));
    }

    /** For a pass that leaves machine IR at another stage. */
    static PassRow<FunctionJob> machine(String name, Stage leaves, Pass<MachineModel> pass) {
        return PassRow.of(name, (job, context) -> {
            job.reach(leaves);
            pass.run(job.model(), context);
        });
    }

    /** For a pass that changes only where values are kept, which is checked too. */
    static PassRow<FunctionJob> registers(String name, Stage leaves, Consumer<MachineFunction> pass) {
        PassRow<FunctionJob> row = machine(name, leaves, (model, context) -> pass.accept(model.function()));
        return new PassRow<>(row.names(), (job, context) -> {
            ValueChecker values = job.settings().diagnostics().checks() ? ValueChecker.before(job.code()) : null;
            row.run(job, context);
            job.require(name, values == null ? List.of() : values.problems());
        });
    }
}
