package hvx.sim.interpreter.state;

import static java.util.Objects.requireNonNull;

import hvx.core.api.TargetOverride;
import hvx.core.ir.Instruction;
import hvx.sim.dma.DmaEngine;
import hvx.sim.interpreter.bounds.ErrorModel;
import hvx.sim.interpreter.compute.ConstantCells;
import hvx.sim.interpreter.value.Cell;
import hvx.sim.interpreter.value.CellOperation;
import hvx.sim.interpreter.value.Halt;
import hvx.sim.interpreter.value.MarkedBytes;
import hvx.sim.interpreter.value.Marks;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The state of the run in progress, which every decoded instruction of one interpreter shares. */
public final class Execution {
    private static final int STACK_BYTES = 8 << 20;
    private static final int BYTES_PER_STEP = 16;
    /** Unwritten bytes between stack objects, so that a vector read across the end of one finds poison. */
    private static final int GAP = 256;

    /**
     * What is fixed before any code is decoded.
     *
     * @param rowMajor whether the matrix intrinsics order elements row by row
     */
    public record Options(
            Globals globals,
            TargetOverride target,
            boolean rowMajor,
            Optional<ErrorModel> errors,
            boolean followsQfloat) {
        public Options tracking(Optional<ErrorModel> model, boolean qfloat) {
            return new Options(globals, target, rowMajor, model, qfloat);
        }
    }

    public final Options options;
    public final ConstantCells constants;

    public @Nullable Instruction current;

    public @Nullable BiConsumer<Instruction, MarkedBytes> listener;

    public @Nullable OperandWatcher watcher;

    public int stackPointer;
    public boolean frozePoison;
    public final QfloatUse qfloatUse = new QfloatUse();
    public final DmaEngine dma = new DmaEngine(new InterpretedDma(this));

    private @Nullable Environment environment;
    private RunRules rules = RunRules.lenient(0);
    private long steps;
    private boolean isTrial;

    public Execution(Options options) {
        this.options = options;
        this.constants =
                new ConstantCells(options.globals()::address, options.errors().isPresent());
    }

    public void begin(Environment environment, RunRules rules) {
        this.environment = environment;
        this.rules = rules;
        current = null;
        stackPointer = RunRules.STACK_TOP;
        frozePoison = false;
        qfloatUse.clear();
        steps = 0;
        isTrial = environment.isTrial();
        if (isTrial) {
            dma.reset();
            dma.enforce(DmaEngine.Rule.BUT_OVERREADS);
        }
    }

    /** Reads into the contents or writes from them, as the site does. */
    public void transfer(AccessSite site, int address, MarkedBytes contents, int offset, int size) {
        if (isTrial) {
            dma.access(site.kind(), address, size, -1, -1);
        }
        if (site.kind().isStore()) {
            environment().write(site, address, contents, offset, size);
        } else {
            environment().read(site, address, contents, offset, size);
        }
    }

    public Environment environment() {
        return requireNonNull(environment);
    }

    public Instruction currentInstruction() {
        return requireNonNull(current);
    }

    public RunRules rules() {
        return rules;
    }

    public long steps() {
        return steps;
    }

    public void charge(long count) {
        steps += count;
        if (steps > rules.stepLimit()) {
            throw Halt.stepLimit(rules.stepLimit());
        }
    }

    public void chargeForBytes(long count) {
        charge(Long.divideUnsigned(count, BYTES_PER_STEP));
    }

    /** Takes room on the stack, until the function at work returns. */
    public int allocate(long size, int alignment) {
        long start = (Integer.toUnsignedLong(stackPointer) - gap() - size) & -alignment;
        if (size < 0 || Integer.toUnsignedLong(RunRules.STACK_TOP) - start > STACK_BYTES) {
            throw Halt.undefined("the stack outgrows its " + (STACK_BYTES >> 20) + " MiB");
        }
        environment().allocate((int) start, stackPointer - (int) start);
        stackPointer = (int) start;
        return stackPointer;
    }

    /** With noise, the first object may lie anywhere in the upper half of the stack, and the others near it. */
    private int gap() {
        if (rules.stackNoise() == 0) {
            return GAP;
        }
        SplittableRandom random = new SplittableRandom((long) rules.stackNoise() << Integer.SIZE ^ stackPointer);
        return GAP + random.nextInt(stackPointer == RunRules.STACK_TOP ? STACK_BYTES / 2 : 2 * GAP);
    }

    /** Gives every poison byte a value, the same one whenever the rules are the same. */
    public Runnable freeze(CellOperation node, boolean fixes) {
        Cell from = node.operand(0);
        Cell to = node.result();
        return () -> {
            to.copyFrom(from);
            if (!fixes || !from.hasPoison()) {
                return;
            }
            frozePoison = true;
            MarkedBytes contents = from.contents();
            for (int index = 0; index < contents.size(); index++) {
                if (Marks.isPoison(contents.marks()[index])
                        && Marks.format(contents.marks()[index]).isEmpty()) {
                    contents.bytes()[index] ^= rules.frozenNoise();
                    contents.marks()[index] = 0;
                }
            }
            to.unpack(contents);
        };
    }
}
