package hvx.codegen.optimize;

import hvx.codegen.mir.Arg;
import hvx.codegen.mir.Forms;
import hvx.codegen.mir.LoopNest;
import hvx.codegen.mir.MachineBlock;
import hvx.codegen.mir.MachineFunction;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.Phi;
import hvx.codegen.mir.Reg;
import hvx.codegen.mir.RegClass;
import hvx.codegen.packet.Pointers;
import hvx.core.graph.Loop;
import java.util.HashMap;
import java.util.Map;
import org.eclipse.collections.api.list.MutableList;

/**
 * Makes the code after an inner loop take a counter's last value from its advanced one, so that the loop need not keep
 * both. It is for isolated loops in SSA form, and leaves dead code.
 */
public final class LastValues {
    /** After its loop, a counter is {@code advanced - step}, which {@code restored} holds. */
    private record Counter(Loop<MachineBlock> loop, Reg advanced, int step, Reg restored) {}

    private final LoopNest nest;
    private final Pointers pointers;
    private final Map<Reg, Counter> counters = new HashMap<>();

    private LastValues(MachineFunction function, Pointers pointers) {
        this.nest = new LoopNest(function);
        this.pointers = pointers;
    }

    public static void run(MachineFunction function) {
        Pointers pointers = new Pointers(function.target().vectorBytes());
        LastValues pass = new LastValues(function, pointers);
        pass.nest.loops().select(loop -> loop.children().isEmpty()).each(loop -> pass.findCounters(function, loop));
        if (!pass.counters.isEmpty()) {
            function.blocks().each(pass::rewrite);
        }
    }

    private void findCounters(MachineFunction function, Loop<MachineBlock> loop) {
        MachineBlock latch = loop.latches().getFirst();
        MutableList<MachineBlock> exits =
                loop.ownBlocks().flatCollect(MachineBlock::successors).reject(block -> nest.contains(loop, block));
        if (loop.latches().size() > 1
                || exits.size() != 1
                || !latch.successors().contains(exits.getOnly())) {
            return;
        }
        Map<Arg, Op> sums = new HashMap<>();
        loop.ownBlocks()
                .flatCollect(MachineBlock::ops)
                .select(op -> op.is(Forms.ADD_IMMEDIATE))
                .each(op -> sums.put(op.arg(0), op));
        for (Phi phi : loop.header().phis()) {
            Op sum = sums.get(phi.inputs().get(latch));
            if (sum != null && sum.arg(1).equals(phi.result()) && sum.arg(2) instanceof Arg.Imm step) {
                Reg advanced = sum.defs().get(0);
                Reg restored = function.newReg(RegClass.SCALAR);
                exits.getOnly().ops().add(0, Op.of(Forms.ADD_IMMEDIATE, restored, advanced, Arg.imm(-step.value())));
                counters.put(phi.result(), new Counter(loop, advanced, step.value(), restored));
            }
        }
    }

    private void rewrite(MachineBlock block) {
        block.ops().replaceAll(op -> rewrite(op, block));
        for (Phi phi : block.phis()) {
            phi.inputs().replaceAll((from, input) -> input instanceof Reg reg ? restored(reg, from) : input);
        }
    }

    private Op rewrite(Op op, MachineBlock block) {
        Op changed = op;
        for (Reg use : op.uses()) {
            Counter counter = counters.get(use);
            if (counter != null && !nest.contains(counter.loop(), block)) {
                changed = folded(changed, use, counter)
                        .renamed(read -> read.equals(use) ? counter.restored() : read, def -> def);
            }
        }
        return changed;
    }

    /** Takes the step out of the op's own constant, if it has one. */
    private Op folded(Op op, Reg use, Counter counter) {
        if (op.is(Forms.ADD_IMMEDIATE) && op.arg(2) instanceof Arg.Imm amount) {
            return op.replacedBy(op.form(), op.arg(0), counter.advanced(), Arg.imm(amount.value() - counter.step()));
        }
        Pointers.Address address = pointers.offsetAddress(op);
        Op rebased = pointers.rebased(op, counter.step());
        return address != null && rebased != null && address.base().equals(use)
                ? rebased.with(address.baseOperand(), counter.advanced())
                : op;
    }

    private Reg restored(Reg reg, MachineBlock at) {
        Counter counter = counters.get(reg);
        return counter == null || nest.contains(counter.loop(), at) ? reg : counter.restored();
    }
}
