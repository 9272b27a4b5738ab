package hvx.codegen.driver;

import static java.util.Objects.requireNonNull;

import hvx.align.cost.BackEnd;
import hvx.codegen.debug.DebugInfo;
import hvx.codegen.debug.Variables;
import hvx.codegen.legal.Legalization;
import hvx.codegen.mir.MachineFunction;
import hvx.codegen.mir.MirChecker;
import hvx.codegen.mir.MirChecker.Stage;
import hvx.codegen.schedule.MachineModel;
import hvx.codegen.select.Selected;
import hvx.codegen.select.Selector;
import hvx.core.abi.Abi;
import hvx.core.api.InputException;
import hvx.core.api.Remark;
import hvx.core.api.Target;
import hvx.core.check.IrChecker;
import hvx.core.ir.Function;
import hvx.core.pass.Pass;
import hvx.core.pass.PassContext;
import hvx.core.print.IrPrinter;
import hvx.core.transform.AllocaPromotion;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A function on its way through the pass list: IR, then machine IR, then assembly. */
final class FunctionJob extends Job {
    private final ModuleJob module;
    private final Function function;
    /** What it has said or thrown, which waits for its turn. */
    private final Queue<Runnable> undelivered = new ArrayDeque<>();

    private int checkedEdits;
    private @Nullable Legalization legalization;
    private @Nullable Variables variables;
    private @Nullable Selected selected;
    private @Nullable MachineModel model;
    private Stage stage = Stage.SSA;
    private @Nullable String assembly;

    FunctionJob(ModuleJob module, CompileSettings settings, Function function) {
        super(settings);
        this.module = module;
        this.function = function;
    }

    Function function() {
        return function;
    }

    Target target() {
        return settings().target().applyTo(function.statedTarget());
    }

    boolean hasHvx() {
        return function.mayUseHvx(settings().target());
    }

    Abi abi() {
        return Abi.of(function, settings().target());
    }

    BackEnd backEnd() {
        return module.backEnd();
    }

    void startLegalization(PassContext context) {
        legalization = new Legalization(function, context, hasHvx(), backEnd() != BackEnd.LLC);
    }

    Legalization legalization() {
        return requireNonNull(legalization);
    }

    void followVariables() {
        variables = DebugInfo.describes(function) ? new Variables(function) : null;
    }

    /** Empty without debug information. */
    Optional<Variables> variables() {
        return Optional.ofNullable(variables);
    }

    void promoteAllocas() {
        AllocaPromotion.run(function, (alloca, phi) -> variables().ifPresent(each -> each.promoted(alloca, phi)));
    }

    void select() {
        adopt(Selector.select(function, target(), module.writer().symbols(), Selector.RULES));
    }

    void adopt(Selected code) {
        selected = code;
        variables().ifPresent(each -> each.selected(code));
        model = MachineModel.of(
                code.code(), module.issueRules(code.code().target().cpu()));
        stage = Stage.SSA;
    }

    Selected selected() {
        return requireNonNull(selected);
    }

    MachineModel model() {
        return requireNonNull(model);
    }

    MachineFunction code() {
        return selected().code();
    }

    void reach(Stage next) {
        stage = next;
    }

    /** Goes back to the IR. */
    Selected dropMachineCode() {
        Selected dropped = selected();
        selected = null;
        model = null;
        return dropped;
    }

    void write() {
        assembly = module.writer().function(dropMachineCode(), variables);
    }

    /** Runs passes whose remarks bear this name. Nothing is said or thrown until {@link #deliver}. */
    void run(String name, Pass<FunctionJob> passes) {
        Consumer<Remark> remarks = remark ->
                undelivered.add(() -> settings().diagnostics().remarks().accept(remark));
        try {
            passes.run(
                    this,
                    new PassContext(target(), name, function.module().source().name(), remarks));
        } catch (RuntimeException failure) {
            undelivered.add(() -> {
                throw failure;
            });
        }
    }

    void deliver() {
        while (!undelivered.isEmpty()) {
            undelivered.remove().run();
        }
    }

    @Override
    String text() {
        return assembly != null ? assembly : selected != null ? code().toString() : IrPrinter.print(function);
    }

    @Override
    void print(String text) {
        undelivered.add(() -> module.print(text));
    }

    @Override
    void check(String pass) {
        if (selected != null) {
            require(pass, MirChecker.problems(code(), stage));
        } else if (checkedEdits != function.edits()) {
            checkedEdits = function.edits();
            try {
                IrChecker.check(function);
            } catch (InputException fault) {
                require(pass, List.of(fault.what()));
            }
        }
    }

    void require(String pass, List<String> problems) {
        if (!problems.isEmpty()) {
            throw new IllegalStateException(
                    "after the pass '" + pass + "' in @" + function.name() + ": " + problems.get(0));
        }
    }
}
