package hvx.core.rules;

import static hvx.core.ir.Shapes.lanes;
import static java.util.Objects.requireNonNull;

import hvx.core.api.Target;
import hvx.core.emit.HvxOps;
import hvx.core.ir.Block;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.Numbers;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;
import org.jspecify.annotations.Nullable;

/** Emits the replacement of a generic rule, just before its root. What the pattern matched is not made again. */
public final class Rewriter {
    private final Match match;
    private final Inference inference;
    private final Builder ir;

    private Rewriter(Match match) {
        this.match = match;
        this.inference = new Inference(match, match.context().target().vectorBytes());
        this.ir = Builder.before(match.root());
    }

    /** The value that can stand for the root. */
    public static Value emit(Match match) {
        return new Rewriter(match).emit(match.rule().replacement(), match.root().type());
    }

    /**
     * Replaces each instruction for which there is a replacement, which for {@code void} is any value, and goes on with
     * the instructions that were added for it.
     */
    public static void rewriteAll(
            ListIterable<Block> blocks, java.util.function.Function<Instruction, @Nullable Value> replacer) {
        for (Block block : blocks) {
            Instruction current = block.first();
            while (current != null) {
                Instruction previous = current.previous();
                Value replacement = replacer.apply(current);
                if (replacement == null) {
                    current = current.next();
                } else {
                    current.replaceUsesWith(replacement);
                    current.erase();
                    current = previous == null ? block.first() : previous.next();
                }
            }
        }
    }

    private Value emit(Term term, Type type) {
        if (term.isConstant()) {
            return Numbers.of(type, requireNonNull(match.evaluate(term)));
        }
        Value made = match.find(term);
        if (made == null) {
            Term.Apply apply = (Term.Apply) term;
            ImmutableList<Value> operands = inference
                    .operandsOf(apply, type)
                    .collectWithIndex((wanted, index) -> emit(apply.arguments().get(index), wanted));
            made = apply(apply.mnemonic(), type, operands, ir, match.context().target());
            if (apply.flags().notEmpty() && made instanceof Instruction fresh && !operands.contains(fresh)) {
                fresh.setFlags(apply.flags());
            }
            match.bind(term, made);
        }
        return made;
    }

    /** Emits one operation, or what it folds to. */
    public static Value apply(Mnemonic mnemonic, Type type, ListIterable<Value> operands, Builder ir, Target target) {
        Value[] all =
                (mnemonic.hasPoisonFlag() ? operands.toList().with(Constant.FALSE) : operands).toArray(new Value[0]);
        if (mnemonic.variant() instanceof HexagonOp op) {
            return new HvxOps(ir, target).call(op, type, all);
        } else if (mnemonic.variant() instanceof Intrinsic intrinsic) {
            return ir.call(intrinsic, type, all);
        } else if (mnemonic.variant() instanceof Mnemonic.Helper helper) {
            return helper == Mnemonic.Helper.SPLAT ? ir.splat(all[0], lanes(type)) : ir.offset(all[0], all[1]);
        }
        return ir.folded(
                mnemonic.opcode(), type, mnemonic.variant() instanceof Detail detail ? detail : Detail.NONE, all);
    }
}
