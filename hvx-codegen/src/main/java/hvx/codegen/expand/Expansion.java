package hvx.codegen.expand;

import static hvx.core.ir.Shapes.mentions;

import hvx.codegen.legal.Legalization;
import hvx.core.ir.Block;
import hvx.core.ir.Builder;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Value;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites each operation that the target lacks as simpler generic ones, and those in turn, until only what later
 * stages know is left: plain arithmetic, comparisons, casts, shuffles and a few intrinsics.
 */
public final class Expansion {
    /** Knows how to do some operations by others. */
    interface Rules {
        /** The replacement, which for {@code void} is any value; or null, with nothing emitted, to leave it alone. */
        @Nullable
        Value expand(Instruction instruction, Builder ir);
    }

    private final Legalization job;
    private final ImmutableList<Rules> forAnyType;
    private final ImmutableList<Rules> laneWise;

    private Expansion(Legalization job) {
        this.job = job;
        this.forAnyType = Lists.immutable.of(
                new MemoryExpansion(job),
                new CrossLaneExpansion(job),
                new ReductionExpansion(job),
                new OverflowExpansion());
        this.laneWise = Lists.immutable.of(
                new OperandExpansion(job),
                new MaskExpansion(),
                new IntegerExpansion(job),
                new BitExpansion(job),
                new FloatExpansion(job),
                new ConversionExpansion(job));
    }

    public static void run(Legalization job) {
        job.ifGrown(Expansion.class, () -> new Expansion(job).visitAll());
    }

    private void visitAll() {
        for (Block block : job.function().blocks()) {
            Instruction current = block.first();
            while (current != null) {
                current = visit(current);
            }
        }
    }

    /** Returns the instruction to look at next, which is the first of a replacement. */
    private @Nullable Instruction visit(Instruction instruction) {
        if (job.isPinned(instruction) || instruction.is(Opcode.PHI) || (instruction.operandCount() == 0)) {
            return instruction.next();
        }
        Block block = instruction.block();
        Instruction previous = instruction.previous();
        Value replacement = firstOf(forAnyType, instruction);
        if (replacement == null && !mentions(instruction, job.table()::isScalarized)) {
            replacement = firstOf(laneWise, instruction);
        }
        if (replacement == null) {
            return instruction.next();
        }
        instruction.replaceUsesWith(replacement);
        instruction.erase();
        return previous == null ? block.first() : previous.next();
    }

    private static @Nullable Value firstOf(ImmutableList<Rules> all, Instruction instruction) {
        Builder ir = Builder.before(instruction);
        for (Rules rules : all) {
            Value replacement = rules.expand(instruction, ir);
            if (replacement != null) {
                return replacement;
            }
        }
        return null;
    }
}
