package hvx.sim.interpreter;

import static java.util.Objects.requireNonNull;

import hvx.core.ir.Instruction;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The state of the run in progress, which every decoded instruction of one interpreter shares. */
final class Execution {
    private static final int STACK_BYTES = 8 << 20;
    /** Unwritten bytes between stack objects, so that a vector read across the end of one finds poison. */
    private static final int GAP = 256;

    @Nullable
    Instruction current;

    @Nullable
    BiConsumer<Instruction, Contents> listener;

    @Nullable
    OperandWatcher watcher;

    int stackPointer;
    boolean frozePoison;
    final QfloatUse qfloatUse = new QfloatUse();

    private @Nullable Environment environment;
    private Interpreter.Rules rules = Interpreter.Rules.lenient(0);
    private long steps;

    void begin(Environment environment, Interpreter.Rules rules) {
        this.environment = environment;
        this.rules = rules;
        current = null;
        stackPointer = Interpreter.STACK_TOP;
        frozePoison = false;
        qfloatUse.clear();
        steps = 0;
    }

    Environment environment() {
        return requireNonNull(environment);
    }

    Instruction currentInstruction() {
        return requireNonNull(current);
    }

    Interpreter.Rules rules() {
        return rules;
    }

    long steps() {
        return steps;
    }

    void charge(long count) {
        steps += count;
        if (steps > rules.stepLimit()) {
            throw Halt.stepLimit(rules.stepLimit());
        }
    }

    /** Takes room on the stack, until the function at work returns. */
    int allocate(long size, int alignment) {
        long start = (Integer.toUnsignedLong(stackPointer) - gap() - size) & -alignment;
        if (size < 0 || Integer.toUnsignedLong(Interpreter.STACK_TOP) - start > STACK_BYTES) {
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
        return GAP + random.nextInt(stackPointer == Interpreter.STACK_TOP ? STACK_BYTES / 2 : 2 * GAP);
    }

    /** Gives every poison byte a value, the same one whenever the rules are the same. */
    Runnable freeze(Node node, boolean fixes) {
        Cell from = node.operand(0);
        Cell to = node.result();
        return () -> {
            to.copyFrom(from);
            if (!fixes || !from.hasPoison()) {
                return;
            }
            frozePoison = true;
            Contents contents = from.contents();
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
