package hvx.codegen.vector;

import hvx.codegen.legal.Legalization;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.isa.HexagonOp;
import hvx.core.rules.Match;
import hvx.core.rules.Rewriter;
import hvx.core.rules.RuleContext;
import hvx.core.rules.RuleSet;
import java.util.function.Predicate;

/** The generic rules that prepare for vector selection, and those that follow it. */
public final class VectorRewrites {
    private static final RuleSet LIFT = RuleSet.beside(VectorRewrites.class, "lift");
    private static final RuleSet WIDE = RuleSet.beside(VectorRewrites.class, "wide");
    private static final RuleSet CASTS = RuleSet.beside(VectorRewrites.class, "casts");
    private static final RuleSet FUSIONS = RuleSet.beside(VectorRewrites.class, "fusions");

    private VectorRewrites() {}

    public static void lift(Legalization job) {
        apply(
                LIFT,
                job,
                new RuleContext(job.target()),
                each -> each.operandCount() > 0
                        && job.table().isNative(Shapes.withBits(each.operand(0).type(), Byte.SIZE)));
    }

    /** Selects the words that come from products of 64 bits, before those are cut into limbs. */
    public static void selectWideProducts(Legalization job) {
        RuleContext context = new RuleContext(job.target());
        for (Instruction each : job.instructionsInOrder()) {
            Match match = each.is(Opcode.TRUNC)
                            && Shapes.bits(each.operand(0)) == Long.SIZE
                            && job.table().isNative(each.type())
                    ? WIDE.match(each, context)
                    : null;
            if (match != null) {
                job.remark(each, "a product of " + each.operand(0).type() + " is done in words");
                each.replaceUsesWith(RuleEmitter.inSequence(match, job.emitterBefore(each)));
            }
        }
    }

    public static void splitCasts(Legalization job) {
        apply(CASTS, job, new RuleContext(job.target()), Shapes::isVector);
    }

    /** Only for instructions from this id on, since the intrinsics that the input calls itself must keep their bits. */
    static void fuse(Legalization job, int firstId) {
        RuleContext context = new RuleContext(job.target()) {
            @Override
            protected boolean absorbs(Instruction inner, Instruction root) {
                // A qfloat stays unconverted only within its block.
                boolean convertsQfloat =
                        inner.calls(HexagonOp.V6_vconv_sf_qf32) || inner.calls(HexagonOp.V6_vconv_hf_qf16);
                return !convertsQfloat || inner.block().equals(root.block());
            }
        };
        apply(FUSIONS, job, context, each -> each.id() >= firstId);
    }

    private static void apply(RuleSet rules, Legalization job, RuleContext context, Predicate<Instruction> takes) {
        Rewriter.rewriteAll(job.function().controlFlow().reversePostOrder(), instruction -> {
            Match match =
                    takes.test(instruction) && !job.isPinned(instruction) ? rules.match(instruction, context) : null;
            return match == null ? null : Rewriter.emit(match);
        });
    }
}
