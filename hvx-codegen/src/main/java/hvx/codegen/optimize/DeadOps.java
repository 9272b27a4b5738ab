package hvx.codegen.optimize;

import hvx.codegen.mir.Arg;
import hvx.codegen.mir.MachineBlock;
import hvx.codegen.mir.MachineFunction;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.OpEffect;
import hvx.codegen.mir.Phi;
import hvx.codegen.mir.Reg;
import hvx.core.isa.StatusUse;
import java.util.BitSet;
import java.util.List;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.primitive.MutableIntObjectMap;

/** Removes the ops and phis that nothing needs, in SSA form. */
public final class DeadOps {
    private DeadOps() {}

    public static void remove(MachineFunction function) {
        MutableIntObjectMap<List<? extends Arg>> inputsOf = IntObjectMaps.mutable.empty();
        MutableList<Arg> pending = Lists.mutable.empty();
        for (MachineBlock block : function.blocks()) {
            block.phis()
                    .each(phi -> inputsOf.put(
                            phi.result().id(), List.copyOf(phi.inputs().values())));
            pending.addAll(block.terminator().uses());
            for (Op op : block.body()) {
                if (isOptional(op)) {
                    op.defs().forEach(def -> inputsOf.put(def.id(), op.uses()));
                } else {
                    pending.addAll(op.uses());
                }
            }
        }
        BitSet needed = new BitSet();
        while (pending.notEmpty()) {
            if (pending.remove(pending.size() - 1) instanceof Reg reg && !needed.get(reg.id())) {
                needed.set(reg.id());
                pending.addAll(inputsOf.getIfAbsent(reg.id(), List::of));
            }
        }
        for (MachineBlock block : function.blocks()) {
            block.phis().removeIf((Phi phi) -> !needed.get(phi.result().id()));
            block.setOps(block.ops()
                    .reject(op -> isOptional(op) && op.defs().stream().noneMatch(def -> needed.get(def.id()))));
        }
    }

    private static boolean isOptional(Op op) {
        return !op.defs().isEmpty()
                && op.defs().stream().allMatch(Reg::isVirtual)
                && OpEffect.of(op).isRemovable()
                && !isForItsFlags(op);
    }

    /** A program may call a saturating or float intrinsic only to read USR afterwards. */
    private static boolean isForItsFlags(Op op) {
        return op.form().op().statusUse() != StatusUse.NONE
                && op.origin() != null
                && op.origin().callsHexagon();
    }
}
