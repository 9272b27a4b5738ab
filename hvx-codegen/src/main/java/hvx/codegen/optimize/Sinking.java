package hvx.codegen.optimize;

import hvx.codegen.mir.LoopNest;
import hvx.codegen.mir.MachineBlock;
import hvx.codegen.mir.MachineFunction;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.OpEffect;
import hvx.codegen.mir.Phi;
import hvx.codegen.mir.Reg;
import hvx.core.graph.Dominators;
import hvx.core.graph.Loop;
import hvx.core.isa.QfloatForms;
import java.util.Objects;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;

/**
 * Moves pure ops down to the paths that use them, in SSA form. The scheduler brings back those for which it finds a
 * free slot and a free register.
 */
public final class Sinking {
    /** A block is worth moving to if it runs less often than this share of the runs of another. */
    private static final double SELDOM = 0.9;

    private static final int MOST_BLOCKS = 64;

    private final LoopNest nest;
    private final Dominators<MachineBlock> dominators;
    /** For each register, the lowest block that dominates its uses. */
    private final @Nullable MachineBlock[] neededIn;

    private final MutableList<MutableList<Op>> arrivals;

    /** Then the reader of a qfloat stays, since what it reads could not be spilled on the way. */
    private final boolean hasHiddenBits;

    private Sinking(MachineFunction function) {
        hasHiddenBits = QfloatForms.hasHiddenBits(function.target().cpu());
        nest = new LoopNest(function);
        dominators = nest.flow().dominators();
        neededIn = new MachineBlock[function.regIdLimit()];
        arrivals = Lists.mutable.withNValues(function.blockIdLimit(), Lists.mutable::empty);
    }

    public static void run(MachineFunction function) {
        Sinking pass = new Sinking(function);
        ListIterable<MachineBlock> order = pass.nest.flow().reversePostOrder();

        for (Phi phi : order.flatCollect(MachineBlock::phis)) {
            phi.inputs().forEach((from, input) -> {
                if (input instanceof Reg reg) {
                    pass.need(reg, from);
                }
            });
        }
        order.reverseForEach(pass::sinkFrom);
        order.each(block -> block.ops().addAll(0, pass.arrivals.get(block.id()).reverseThis()));
    }

    private void need(Reg reg, MachineBlock block) {
        MachineBlock known = neededIn[reg.id()];
        if (reg.isVirtual()) {
            neededIn[reg.id()] = known == null ? block : dominators.common(known, block);
        }
    }

    private void sinkFrom(MachineBlock block) {
        MutableList<Op> kept = Lists.mutable.empty();
        for (Op op : block.ops().asReversed()) {
            MachineBlock place =
                    canMove(op) && !(hasHiddenBits && QfloatForms.takesQfloat(op.form())) ? placeFor(op, block) : block;
            (place.equals(block) ? kept : arrivals.get(place.id())).add(op);
            op.uses().forEach(use -> need(use, place));
        }
        block.setOps(kept.reverseThis());
    }

    private static boolean canMove(Op op) {
        return op.defs().size() == 1
                && op.defs().get(0).isVirtual()
                && op.uses().stream().allMatch(Reg::isVirtual)
                && OpEffect.of(op) == OpEffect.NONE;
    }

    /** Never into a loop, nor out of one, where its inputs would have to outlive their iteration. */
    private MachineBlock placeFor(Op op, MachineBlock home) {
        Loop<MachineBlock> loop = nest.around(home);
        MachineBlock best = home;
        MachineBlock at = neededIn[op.defs().get(0).id()];
        for (int seen = 0; at != null && !at.equals(home) && seen < MOST_BLOCKS; seen++) {
            double bar = best.equals(home) ? (op.uses().size() <= 1 ? 1 / SELDOM : SELDOM) : SELDOM;
            if (Objects.equals(nest.around(at), loop) && nest.frequency(at) < bar * nest.frequency(best)) {
                best = at;
            }
            at = dominators.immediate(at).orElseThrow();
        }
        return best;
    }
}
