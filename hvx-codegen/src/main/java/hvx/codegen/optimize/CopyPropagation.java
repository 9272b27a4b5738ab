package hvx.codegen.optimize;

import hvx.codegen.mir.Arg;
import hvx.codegen.mir.Forms;
import hvx.codegen.mir.MachineBlock;
import hvx.codegen.mir.MachineFunction;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.Phi;
import hvx.codegen.mir.Reg;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads each value where it was first made: past copies, halves of built pairs, and phis with one input. For SSA form. */
public final class CopyPropagation {

    /** For a unit, the single register whose value it repeats. */
    private final @Nullable Reg[] source;

    private CopyPropagation(MachineFunction function) {
        source = new Reg[function.unitLimit()];
    }

    public static void run(MachineFunction function) {
        CopyPropagation pass = new CopyPropagation(function);
        for (MachineBlock block : function.controlFlow().reversePostOrder()) {
            block.phis().removeIf((Phi phi) -> pass.dissolve(phi, block));

            block.ops().replaceAll(pass::forward);
        }
        for (MachineBlock block : function.blocks()) {
            block.phis().each(phi -> phi.inputs().replaceAll((from, input) -> pass.resolveArg(input)));
            Arg trips = block.tripCount();
            block.setTripCount(trips == null ? null : pass.resolveArg(trips));
        }
    }

    private boolean dissolve(Phi phi, MachineBlock block) {
        List<Arg> inputs = phi.inputs().values().stream()
                .map(this::resolveArg)
                .filter(input -> !input.equals(phi.result()))
                .distinct()
                .toList();
        if (inputs.size() != 1) {
            return false;
        }
        Arg only = inputs.get(0);
        block.ops()
                .add(
                        0,
                        only instanceof Reg reg
                                ? Op.copy(phi.result(), reg)
                                : Op.of(Forms.MOVE_IMMEDIATE, phi.result(), only));
        return true;
    }

    private Op forward(Op op) {

        Op renamed = op.uses().stream().allMatch(use -> resolve(use).equals(use))
                ? op
                : op.renamed(this::resolve, written -> written);
        if (renamed.isCopy() && !renamed.isPinned()) {
            note(renamed.defs().get(0), renamed.uses().get(0));
        } else if (renamed.isCombine() && !renamed.isPinned()) {
            note(renamed.defs().get(0).high(), renamed.uses().get(0));
            note(renamed.defs().get(0).low(), renamed.uses().get(1));
        }
        return renamed;
    }

    private void note(Reg to, Reg from) {
        if (to.isVirtual() && from.isVirtual()) {
            source[to.unit()] = from;
        }
    }

    private Arg resolveArg(Arg arg) {
        return arg instanceof Reg reg ? resolve(reg) : arg;
    }

    private Reg resolve(Reg reg) {
        Reg low = source[reg.unit()];
        if (low == null || reg.units() == 1) {
            return low == null ? reg : low;
        }
        Reg high = source[reg.unit() + 1];
        return high != null && low.unit() % 2 == 0 && high.unit() == low.unit() + 1
                ? new Reg(reg.type(), low.unit())
                : reg;
    }
}
