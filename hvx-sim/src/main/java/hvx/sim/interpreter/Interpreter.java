package hvx.sim.interpreter;

import hvx.core.api.Target;
import hvx.core.api.TargetOverride;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.eclipse.collections.api.factory.Maps;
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
    /** The stack grows down from here. */
    public static final int STACK_TOP = 0xF000_0000;

    private static final int MAX_DEPTH = 500;

    /**
     * How a run is held.
     *
     * @param strict whether it is undefined to break {@code noalias} or a scope, or to leave a variable's bounds; code
     *     that reads whole blocks does both on purpose
     * @param frozenNoise the bits that {@code freeze} flips in a poison byte
     * @param stackNoise if not zero, it scatters the objects on the stack
     */
    public record Rules(long stepLimit, boolean strict, byte frozenNoise, int stackNoise) {
        public static Rules lenient(long stepLimit) {
            return new Rules(stepLimit, false, (byte) 0, 0);
        }

        public Rules withStackNoise(int noise) {
            return new Rules(stepLimit, strict, frozenNoise, noise);
        }
    }

    final Execution execution = new Execution();
    final Globals globals;
    final Constants constants;
    final TargetOverride target;
    final boolean rowMajor;
    final Optional<ErrorModel> errors;
    final boolean followsQfloat;

    private final MutableMap<Function, Deque<DecodedFunction>> idle = Maps.mutable.empty();
    private final MutableMap<Target, AssemblyEngine> assemblyEngines = Maps.mutable.empty();
    private int depth;

    public Interpreter(Globals globals, TargetOverride target) {
        this(globals, target, false);
    }

    /** Takes also whether the matrix intrinsics order elements row by row. */
    public Interpreter(Globals globals, TargetOverride target, boolean rowMajor) {
        this(globals, target, rowMajor, Optional.empty(), false);
    }

    private Interpreter(
            Globals globals,
            TargetOverride target,
            boolean rowMajor,
            Optional<ErrorModel> errors,
            boolean followsQfloat) {
        this.errors = errors;
        this.followsQfloat = followsQfloat;
        this.rowMajor = rowMajor;
        this.globals = globals;
        this.constants = new Constants(globals::address, errors.isPresent());
        this.target = target;
    }

    /**
     * Another interpreter, whose runs give each computed float an {@link ErrorBound}. What rounding could change in any
     * other value is poison there, so a run halts if rounding decides a branch or an address.
     */
    public Interpreter withErrorBounds(ErrorModel model) {
        return new Interpreter(globals, target, rowMajor, Optional.of(model), false);
    }

    /** Another interpreter, whose runs {@linkplain Marks mark} the bytes that have been through qfloat. */
    public Interpreter followingQfloat() {
        return new Interpreter(globals, target, rowMajor, Optional.empty(), true);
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
    public Contents call(Function function, List<Contents> arguments, Environment environment, Rules rules) {
        execution.begin(environment, rules);
        List<Cell> cells = function.arguments()
                .collectWithIndex((parameter, index) -> {
                    Cell cell = constants.blank(parameter.type());
                    cell.unpack(arguments.get(index));
                    return cell;
                })
                .castToList();
        Cell result = constants.blank(function.signature().result());
        enter(function, cells, environment.unnamedArguments(), result);
        return result.contents();
    }

    /** Shows the listener each instruction that has run, with its result. */
    public void listen(@Nullable BiConsumer<Instruction, Contents> listener) {
        execution.listener = listener;
    }

    public void watch(@Nullable OperandWatcher watcher) {
        execution.watcher = watcher;
    }

    /** The instruction at work, or the one at which the last run stopped. */
    public Optional<Instruction> current() {
        return Optional.ofNullable(execution.current);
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
        depth++;
        try {
            decoded.run(arguments, unnamedArguments, result);
        } finally {
            depth--;
            execution.stackPointer = stackPointer;
            spare.push(decoded);
        }
    }
}
