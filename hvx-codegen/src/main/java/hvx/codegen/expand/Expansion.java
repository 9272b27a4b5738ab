package hvx.codegen.expand;

import static hvx.core.ir.Shapes.isVector;
import static hvx.core.ir.Shapes.mentions;

import hvx.codegen.legal.Legalization;
import hvx.codegen.vector.VectorSelection;
import hvx.core.ir.Builder;
import hvx.core.ir.FloatFreedom;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.rules.Match;
import hvx.core.rules.Rewriter;
import hvx.core.rules.RuleContext;
import hvx.core.rules.RuleSet;
import java.util.Set;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.ImmutableList;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites each operation that the target lacks as simpler generic ones, and those in turn, until only what later
 * stages know is left: plain arithmetic, comparisons, casts, shuffles and a few intrinsics.
 */
public final class Expansion {
    /** Knows how to do some operations by others, where that takes more than a rule. */
    interface Expander {
        /** The replacement, which for {@code void} is any value; or null, with nothing emitted, to leave it alone. */
        @Nullable
        Value expand(Instruction instruction, Builder ir);
    }

    private static final RuleSet RULES = RuleSet.beside(Expansion.class, "integer", "float");

    private final Legalization job;
    private final RuleContext context;
    private final ImmutableList<Expander> forAnyType;
    private final ImmutableList<Expander> laneWise;

    private Expansion(Legalization job) {
        this.job = job;
        this.context = new RuleContext(job.target());
        this.forAnyType = Lists.immutable.of(
                new MemoryExpansion(job),
                new CrossLaneExpansion(job),
                new ReductionExpansion(job),
                new OverflowExpansion());
        this.laneWise = Lists.immutable.of(
                new OperandExpansion(job), this::byRule, this::division, new MaskExpansion(), new FloatExpansion(job));
    }

    public static void run(Legalization job) {
        job.ifGrown(Expansion.class, () -> Rewriter.rewriteAll(job.function().blocks(), new Expansion(job)::expand));
    }

    private @Nullable Value expand(Instruction instruction) {
        if (job.isPinned(instruction) || instruction.is(Opcode.PHI) || instruction.operandCount() == 0) {
            return null;
        }
        Value replacement = firstOf(forAnyType, instruction);
        return replacement == null && !mentions(instruction, job.table()::isScalarized)
                ? firstOf(laneWise, instruction)
                : replacement;
    }

    private @Nullable Value byRule(Instruction instruction, Builder ir) {
        Match match = RULES.match(instruction, context);
        if (match == null || VectorSelection.takes(instruction, job)) {
            return null;
        }
        Set<Type> elements = Sets.mutable.of(
                Type.scalarOf(instruction.type()),
                Type.scalarOf(instruction.operand(0).type()));
        if (isVector(instruction)
                && elements.equals(Set.of(Type.Floating.HALF, Type.Floating.FLOAT))
                && FloatFreedom.mayHaveIeeeInstructions(job.target())) {
            job.remark(
                    instruction,
                    instruction.opcode() + " to " + instruction.type()
                            + " is exact integer code; it would be faster with -mhvx-ieee-fp");
        }
        return Rewriter.emit(match);
    }

    private @Nullable Value division(Instruction instruction, Builder ir) {
        return instruction.opcode().divides() && isVector(instruction) && !VectorSelection.takes(instruction, job)
                ? LongDivision.unrolled(instruction, job, ir)
                : null;
    }

    private static @Nullable Value firstOf(ImmutableList<Expander> all, Instruction instruction) {
        Builder ir = Builder.before(instruction);
        for (Expander expander : all) {
            Value replacement = expander.expand(instruction, ir);
            if (replacement != null) {
                return replacement;
            }
        }
        return null;
    }
}
