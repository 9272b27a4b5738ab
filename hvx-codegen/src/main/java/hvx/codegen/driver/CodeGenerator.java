package hvx.codegen.driver;

import hvx.codegen.abi.FrameLowering;
import hvx.codegen.prepare.Preparation;
import hvx.codegen.print.FunctionWriter;
import hvx.codegen.print.GlobalWriter;
import hvx.codegen.print.ModuleNeeds;
import hvx.codegen.print.Placements;
import hvx.codegen.print.Sections;
import hvx.codegen.print.SourceLines;
import hvx.codegen.qfloat.HiddenBits;
import hvx.codegen.select.DeferredAssembly;
import hvx.codegen.select.Selected;
import hvx.codegen.select.Selector;
import hvx.codegen.select.Symbols;
import hvx.core.abi.Abi;
import hvx.core.api.InputException;
import hvx.core.api.Location;
import hvx.core.api.Source;
import hvx.core.api.Target;
import hvx.core.api.TargetOverride;
import hvx.core.asm.Assembler;
import hvx.core.ir.Function;
import hvx.core.ir.IrModule;
import hvx.core.pass.PassChecks;
import hvx.core.pass.PassContext;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.BiConsumer;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/**
 * The back end, from a module of IR to assembly. Each function, in parallel with the others, is prepared, selected, allocated, given a frame, packed
 * and written; the module is changed on the way.
 *
 * @param positionIndependent whether the code must be so even if the module does not ask for it
 */
public record CodeGenerator(
        TargetOverride override,
        boolean positionIndependent,
        BiConsumer<Location, String> remarks,
        Sections sections,
        PassChecks checks) {
    public CodeGenerator(TargetOverride override, boolean positionIndependent, BiConsumer<Location, String> remarks) {
        this(override, positionIndependent, remarks, Sections.SHARED, PassChecks.DEFAULT);
    }

    public CodeGenerator withSections(Sections chosen) {
        return new CodeGenerator(override, positionIndependent, remarks, chosen, checks);
    }

    public CodeGenerator withChecks(PassChecks chosen) {
        return new CodeGenerator(override, positionIndependent, remarks, sections, chosen);
    }

    /** Throws {@link InputException} at the first thing that cannot be compiled. */
    public String assembly(IrModule module) {
        ModuleCheck.run(module, override);
        StringBuilder out = new StringBuilder();
        Symbols symbols = Symbols.of(module, positionIndependent);
        Placements placements = new Placements(symbols, sections);
        SourceLines lines = new SourceLines(module);
        ModuleNeeds needs = new ModuleNeeds(module, override);
        GlobalWriter globals = new GlobalWriter(out, symbols, placements);
        globals.writeHeader(needs);
        Deque<Backend> idle = new ConcurrentLinkedDeque<>();
        List<Runnable> deliveries = module.definitions().parallelStream()
                .filter(function -> !function.linkage().hasAny("available_externally"))
                .map(function -> {
                    Backend backend = Objects.requireNonNullElseGet(idle.poll(), Backend::new);
                    Runnable delivery = compile(function, symbols, placements, lines, backend, out);
                    idle.push(backend);
                    return delivery;
                })
                .toList();
        deliveries.forEach(Runnable::run);
        globals.writeGlobals(needs);
        String text = out.toString();
        DeferredAssembly.check(
                text, module.source(), new TargetOverride(Optional.of(needs.cpu()), override.vectorBytes()));
        return text;
    }

    /** Returns what gives the function's remarks and its text, or its refusal, so that they can come in order. */
    private Runnable compile(
            Function function,
            Symbols symbols,
            Placements placements,
            SourceLines lines,
            Backend backend,
            StringBuilder out) {
        MutableList<Runnable> said = Lists.mutable.empty();
        PassContext context = new PassContext(
                target(function),
                "compile",
                function.module().source().name(),
                remark -> said.add(() -> remarks.accept(remark.place(), remark.text())),
                checks);
        StringBuilder text = new StringBuilder();
        try {
            new Preparation(Abi.of(function, override)).run(function, context);
            Selected selected = HiddenBits.keep(function, context, () -> {
                Selected attempt = Selector.select(function, context.target(), symbols);
                backend.allocate(attempt.code(), checks);
                return attempt;
            });
            FrameLowering.run(selected.code(), selected.frame());
            new FunctionWriter(text, symbols, placements, lines, selected, backend.pack(selected.code(), context))
                    .write();
        } catch (InputException refusal) {
            return () -> {
                throw refusal;
            };
        }
        return () -> {
            said.each(Runnable::run);
            out.append(text);
        };
    }

    /** A relocatable ELF object. */
    public byte[] object(IrModule module) {
        Source assembly = new Source(module.source().name(), assembly(module));
        try {
            TargetOverride target =
                    new TargetOverride(Optional.of(new ModuleNeeds(module, override).cpu()), override.vectorBytes());
            return new Assembler(target).file(assembly);
        } catch (InputException fault) {
            throw new InputException(
                    Location.of(assembly.name()),
                    "in line " + fault.location().line() + " of its assembly: " + fault.what());
        }
    }

    private Target target(Function function) {
        return override.applyTo(function.statedTarget());
    }
}
