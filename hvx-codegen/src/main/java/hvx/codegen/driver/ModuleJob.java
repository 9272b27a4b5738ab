package hvx.codegen.driver;

import static java.util.Objects.requireNonNull;

import hvx.align.cost.BackEnd;
import hvx.align.shield.Shield;
import hvx.codegen.packet.IssueRules;
import hvx.codegen.print.ModuleWriter;
import hvx.codegen.select.value.SymbolNames;
import hvx.core.api.Cpu;
import hvx.core.ir.IrModule;
import hvx.core.pass.Pass;
import hvx.core.print.IrPrinter;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;

/** A module on its way through the pass list. */
final class ModuleJob extends Job {
    private final IrModule module;
    private final BackEnd backEnd;
    private final ListIterable<FunctionJob> functions;
    /** They learn as they are asked, and are not safe to share. */
    private final Map<Map.Entry<Thread, Cpu>, IssueRules> issueRules = new ConcurrentHashMap<>();

    private @Nullable Shield shield;
    private @Nullable ModuleWriter writer;
    private @Nullable String assembly;

    ModuleJob(IrModule module, CompileSettings settings, BackEnd backEnd) {
        super(settings);
        this.module = module;
        this.backEnd = backEnd;
        this.functions = module.definitions().collect(function -> new FunctionJob(this, settings, function));
    }

    IrModule module() {
        return module;
    }

    BackEnd backEnd() {
        return backEnd;
    }

    ModuleWriter writer() {
        return requireNonNull(writer);
    }

    IssueRules issueRules(Cpu cpu) {
        return issueRules.computeIfAbsent(Map.entry(Thread.currentThread(), cpu), key -> new IssueRules(cpu));
    }

    void followVariables() {
        functions.each(FunctionJob::followVariables);
    }

    void liftShield() {
        shield = Shield.lift(module);
    }

    void raiseShield() {
        requireNonNull(shield).raise(settings().target());
    }

    /** In parallel, unless IR will be printed, where the order of new declarations and metadata shows. */
    void lower(String name, Pass<FunctionJob> passes) {
        MutableList<FunctionJob> lowered = functions.toList().select(FunctionJob::hasHvx);
        boolean printsIr =
                backEnd == BackEnd.LLC || !settings().diagnostics().printAfter().isEmpty();
        (printsIr ? lowered.stream() : lowered.parallelStream()).forEach(function -> function.run(name, passes));
        lowered.each(FunctionJob::deliver);
    }

    /** The functions go through the passes in parallel. What they say, their text and their refusals come in order. */
    void compile(String name, Pass<FunctionJob> passes) {
        SymbolNames symbols = SymbolNames.of(
                module, settings().positionIndependent(), settings().sections().smallData());
        writer = new ModuleWriter(symbols, settings().sections(), settings().target());
        MutableList<FunctionJob> emitted = functions
                .reject(job -> job.function().linkage().hasAny("available_externally"))
                .toList();
        emitted.parallelStream().forEach(function -> function.run(name, passes));
        emitted.each(FunctionJob::deliver);
        assembly = writer.file(emitted.collect(FunctionJob::text));
    }

    @Override
    String text() {
        return assembly != null ? assembly : IrPrinter.print(module);
    }

    @Override
    void check(String pass) {
        functions.each(function -> function.check(pass));
    }

    @Override
    void print(String text) {
        settings().diagnostics().printer().accept(text);
    }
}
