package hvx.sim.session;

import hvx.core.api.InputException;
import hvx.core.api.Location;
import hvx.core.api.Target;
import hvx.core.api.TargetOverride;
import hvx.core.api.TimingModel;
import hvx.core.ir.Constant;
import hvx.core.ir.Function;
import hvx.core.ir.GlobalVariable;
import hvx.core.ir.Instruction;
import hvx.core.ir.IntrinsicTable;
import hvx.core.ir.IrModule;
import hvx.core.ir.Type;
import hvx.sim.backtrace.Backtrace;
import hvx.sim.debug.Debuggee;
import hvx.sim.dma.DmaEngine;
import hvx.sim.interpreter.Interpreter;
import hvx.sim.interpreter.access.CLibrary;
import hvx.sim.interpreter.state.Globals;
import hvx.sim.interpreter.state.RunRules;
import hvx.sim.interpreter.value.Halt;
import hvx.sim.interpreter.value.MarkedBytes;
import hvx.sim.link.Image;
import hvx.sim.linux.InitialStack;
import hvx.sim.machine.Arguments;
import hvx.sim.memory.Fault;
import hvx.sim.memory.Memory;
import hvx.sim.memory.Region;
import hvx.sim.memory.Vtcm;
import hvx.sim.profile.Recorder;
import hvx.sim.runtime.Console;
import hvx.sim.runtime.Exit;
import hvx.sim.runtime.Heap;
import hvx.sim.state.RegisterFile;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** LLVM IR as a guest, through the reference interpreter. An instruction counts as a packet. */
final class IrGuest implements Guest {
    private static final long PROGRESS_STEPS = 1 << 20;

    private final IrModule module;
    private final Target target;
    private final IrEnvironment environment;
    private final Interpreter interpreter;
    private final List<Region> variables;
    private @Nullable List<String> lines;
    private @Nullable Trace trace;
    private @Nullable LongConsumer progress;
    private boolean isConstructed;
    private long nextReport;
    private long limit = Long.MAX_VALUE;

    IrGuest(IrModule module, TargetOverride override, Console console) {
        this.module = module;
        this.target = override.applyTo(module.definitions()
                .getFirstOptional()
                .map(Function::statedTarget)
                .orElse(Target.DEFAULT));
        try {
            Globals globals = new Globals(module, Map.of());
            this.environment = new IrEnvironment(globals, console);
            this.interpreter = new Interpreter(globals, override);
            this.variables = globals.variables().stream()
                    .filter(each -> !each.isExternal())
                    .map(each -> new Region(Guest.variableName(each.global().name()), each.address(), each.size()))
                    .toList();
        } catch (Halt halt) {
            throw error(halt.getMessage());
        }
    }

    @Override
    public Target target() {
        return target;
    }

    @Override
    public Memory memory() {
        return environment.memory;
    }

    @Override
    public DmaEngine dma() {
        return interpreter.dma();
    }

    @Override
    public Vtcm vtcm() {
        return environment.vtcm();
    }

    @Override
    public Heap heap() {
        return environment.library.heap();
    }

    @Override
    public RegisterFile registers() {
        throw error("IR has no registers");
    }

    @Override
    public boolean isProgram() {
        return functions().contains("main");
    }

    @Override
    public List<String> functions() {
        return module.definitions().collect(Function::name).asUnmodifiable();
    }

    @Override
    public List<Region> variables() {
        return variables;
    }

    @Override
    public List<Region> ownMemory() {
        return environment.ownMemory(variables);
    }

    @Override
    public List<Region> undefinedSymbols() {
        return environment.undefinedSymbols;
    }

    @Override
    public List<String> missingSymbols() {
        Stream<String> routines = module.globals().selectInstancesOf(Function.class).stream()
                .filter(function -> function.isDeclaration() && !CLibrary.supplies(function))
                .map(Function::name)
                .filter(name -> !IntrinsicTable.isReserved(name)
                        && environment.library.find(name).isEmpty());
        return Stream.concat(routines, undefinedSymbols().stream().map(Region::name))
                .toList();
    }

    @Override
    public void construct() {
        if (!isConstructed) {
            isConstructed = true;
            constructors().forEach(constructor -> run(constructor, List.of()));
        }
    }

    @Override
    public Outcome call(String name, Arguments arguments) {
        Function function = function(name);
        MarkedBytes result = run(function, IrValues.bind(function, arguments, memory()));
        Type type = function.signature().result();
        return new Outcome(IrValues.scalar(result), result.bytes(), lanes -> IrValues.show(lanes, type, result));
    }

    @Override
    public int runProgram(List<String> arguments, List<String> variables) {
        Function main = function("main");
        int stack = InitialStack.build(
                memory(), IrEnvironment.ARGUMENTS.end(), new Image.Executable(0, 0, 0), arguments, variables);
        Arguments all = new Arguments();
        InitialStack.argumentsOfMain(stack, arguments.size()).stream()
                .limit(main.arguments().size())
                .forEach(all::word);
        try {
            construct();
            return (int) call("main", all).scalar() & 0xff;
        } catch (Exit exit) {
            return exit.status();
        }
    }

    @Override
    public List<String> runSequence() {
        throw error("the module defines no function");
    }

    @Override
    public void beginCount(long limit) {
        this.limit = limit;
        nextReport = PROGRESS_STEPS;
    }

    @Override
    public long packets() {
        return interpreter.steps();
    }

    @Override
    public void trace(Trace trace) {
        this.trace = trace;
        interpreter.listen(this::ran);
    }

    @Override
    public Recorder record(TimingModel model, Optional<String> function) {
        throw new InputException(location(), "IR has no cycles; compile it first");
    }

    @Override
    public Debuggee newDebuggee() {
        throw error("IR has no packets to stop at; compile it first");
    }

    @Override
    public void reportProgress(LongConsumer progress) {
        this.progress = progress;
        interpreter.listen(this::ran);
    }

    @Override
    public Location location() {
        return interpreter
                .current()
                .map(IrGuest::locate)
                .orElse(Location.of(module.source().name()));
    }

    @Override
    public String describePlace() {
        return interpreter
                .current()
                .map(instruction -> "in " + instruction.block().function().name() + ": " + text(instruction))
                .orElse("before the first instruction");
    }

    @Override
    public Backtrace backtrace(OptionalInt address) {
        return Backtrace.of(interpreter.stack());
    }

    /** Each entry of the module's list is a priority, a function and a key. */
    private List<Function> constructors() {
        return module.globals().selectInstancesOf(GlobalVariable.class).stream()
                .filter(variable -> variable.name().equals("llvm.global_ctors"))
                .flatMap(variable -> variable.initializer().stream())
                .flatMap(list -> elements(list).stream())
                .map(IrGuest::elements)
                .filter(entry -> entry.size() > 1 && entry.get(1) instanceof Function)
                .sorted(Comparator.comparingLong(
                        entry -> entry.get(0) instanceof Constant.Int priority ? priority.value() : 0))
                .map(entry -> function(((Function) entry.get(1)).name()))
                .toList();
    }

    private static List<Constant> elements(Constant value) {
        return value instanceof Constant.Aggregate aggregate
                ? aggregate.elements().castToList()
                : List.of();
    }

    private MarkedBytes run(Function function, List<MarkedBytes> arguments) {
        try {
            return interpreter.call(function, arguments, environment, RunRules.lenient(limit));
        } catch (Halt halt) {
            throw switch (halt.kind()) {
                case UNDEFINED -> new Fault(Fault.Kind.ABORT, "undefined behaviour: " + halt.getMessage());
                case UNSUPPORTED -> new Fault(Fault.Kind.UNSUPPORTED, halt.getMessage());
                case LIMIT -> new Fault(Fault.Kind.STEP_LIMIT, "stopped at the limit of " + limit + " instructions");
            };
        }
    }

    private void ran(Instruction instruction, MarkedBytes result) {
        if (trace != null) {
            trace.heading(
                    instruction.block().function().name() + " line " + instruction.line() + "  " + text(instruction));
            trace.accesses();
            if (result.size() > 0) {
                trace.change(instruction.toString(), IrValues.show(trace.lanes, instruction.type(), result));
            }
        }
        if (progress != null && packets() >= nextReport) {
            progress.accept(packets());
            nextReport = packets() + PROGRESS_STEPS;
        }
    }

    private String text(Instruction instruction) {
        if (lines == null) {
            lines = module.source().text().lines().toList();
        }
        return lines.get(Math.max(0, instruction.line() - 1)).strip().replaceFirst(", !dbg !\\d+", "");
    }

    private static Location locate(Instruction instruction) {
        return instruction.block().function().locate(instruction);
    }

    private Function function(String name) {
        return module.definition(name)
                .orElseThrow(() -> Guest.noSuchFunction(module.source().name(), name, functions()));
    }

    private InputException error(String what) {
        return new InputException(Location.of(module.source().name()), what);
    }
}
