package hvx.sim.interpreter;

import hvx.core.api.Target;
import hvx.core.api.TargetOverride;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.sim.dma.DmaEngine;
import hvx.sim.interpreter.bounds.ErrorModel;
import hvx.sim.interpreter.state.Environment;
import hvx.sim.interpreter.state.Execution;
import hvx.sim.interpreter.state.Globals;
import hvx.sim.interpreter.state.OperandWatcher;
import hvx.sim.interpreter.state.QfloatUse;
import hvx.sim.interpreter.state.RunRules;
import hvx.sim.interpreter.value.Cell;
import hvx.sim.interpreter.value.ErrorBound;
import hvx.sim.interpreter.value.Halt;
import hvx.sim.interpreter.value.MarkedBytes;
import hvx.sim.interpreter.value.Marks;
import hvx.sim.memory.Fault;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.MutableMap;
import org.jspecify.annotations.Nullable;

/**
 * Runs the functions of one module, on one thread. It is the reference that transformed code is held to, so it shares
 * no folding, shuffle or address logic with the passes.
 *
 * <p>A block is decoded when it first runs, into steps that are bound to the cells of their operands. A recursive call
 * therefore gets a decoding of its own.
 */
public final class Interpreter {

    private static final int MAX_DEPTH = 500;

    final Execution execution;

    private final MutableMap<Function, Deque<DecodedFunction>> idle = Maps.mutable.empty();
    private final MutableMap<Target, AssemblyEngine> assemblyEngines = Maps.mutable.empty();

    /** The calls that led to the function at work. A run that stops leaves them. */
    private final MutableList<Instruction> calls = Lists.mutable.empty();

    private int depth;

    public Interpreter(Globals globals, TargetOverride target) {
        this(globals, target, false);
    }

    /** Takes also whether the matrix intrinsics order elements row by row. */
    public Interpreter(Globals globals, TargetOverride target, boolean rowMajor) {
        this(new Execution.Options(globals, target, rowMajor, Optional.empty(), false));
    }

    private Interpreter(Execution.Options options) {
        this.execution = new Execution(options);
    }

    /**
     * Another interpreter, whose runs give each computed float an {@link ErrorBound}. What rounding could change in any
     * other value is poison there, so a run halts if rounding decides a branch or an address.
     */
    public Interpreter withErrorBounds(ErrorModel model) {
        return new Interpreter(execution.options.tracking(Optional.of(model), false));
    }

    /** Another interpreter, whose runs {@linkplain Marks mark} the bytes that have been through qfloat. */
    public Interpreter followingQfloat() {
        return new Interpreter(execution.options.tracking(Optional.empty(), true));
    }

    public DmaEngine dma() {
        return execution.dma;
    }

    /** Of the run in progress, if it follows qfloat. */
    public QfloatUse qfloatUse() {
        return execution.qfloatUse;
    }

    /**
     * Runs a function to its end, and returns its result. The environment must hold the {@link Globals}.
     *
     * @throws Halt if it cannot
     */
    public MarkedBytes call(Function function, List<MarkedBytes> arguments, Environment environment, RunRules rules) {
        execution.begin(environment, rules);
        calls.clear();
        List<Cell> cells = function.arguments()
                .collectWithIndex((parameter, index) -> {
                    Cell cell = execution.constants.blank(parameter.type());
                    cell.unpack(arguments.get(index));
                    return cell;
                })
                .castToList();
        Cell result = execution.constants.blank(function.signature().result());
        try {
            enter(function, cells, environment.unnamedArguments(), result);
        } catch (Fault fault) {
            throw environment.isTrial() ? Halt.undefined(String.valueOf(fault.getMessage())) : fault;
        }
        return result.contents();
    }

    /** Shows the listener each instruction that has run, with its result. */
    public void listen(@Nullable BiConsumer<Instruction, MarkedBytes> listener) {
        execution.listener = listener;
    }

    public void watch(@Nullable OperandWatcher watcher) {
        execution.watcher = watcher;
    }

    /** The instruction at work, or the one at which the last run stopped. */
    public Optional<Instruction> current() {
        return Optional.ofNullable(execution.current);
    }

    /** That instruction, and then the calls that led to it. */
    public List<Instruction> stack() {
        return Stream.concat(current().stream(), calls.toReversed().stream()).toList();
    }

    /** The instructions that the last run began; long copies count for more. */
    public long steps() {
        return execution.steps();
    }

    /** Whether the last run gave poison a value, so that another choice might have ended otherwise. */
    public boolean frozePoison() {
        return execution.frozePoison;
    }

    AssemblyEngine assemblyEngine(Target machine) {
        return assemblyEngines.getIfAbsentPut(machine, () -> new AssemblyEngine(execution, machine));
    }

    void enter(Function function, List<Cell> arguments, int unnamedArguments, Cell result) {
        if (depth == MAX_DEPTH) {
            throw Halt.unsupported("calls more than " + MAX_DEPTH + " deep");
        }
        Deque<DecodedFunction> spare = idle.getIfAbsentPut(function, ArrayDeque::new);
        DecodedFunction decoded = spare.isEmpty() ? new DecodedFunction(this, function) : spare.pop();
        int stackPointer = execution.stackPointer;
        if (depth++ > 0) {
            calls.add(execution.currentInstruction());
        }
        try {
            decoded.run(arguments, unnamedArguments, result);
            if (depth > 1) {
                calls.remove(calls.size() - 1);
            }
        } finally {
            depth--;
            execution.stackPointer = stackPointer;
            spare.push(decoded);
        }
    }
}
