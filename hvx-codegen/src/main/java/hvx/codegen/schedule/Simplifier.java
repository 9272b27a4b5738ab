package hvx.codegen.schedule;

import static java.util.Objects.requireNonNull;

import hvx.codegen.mir.Arg;
import hvx.codegen.mir.Effect;
import hvx.codegen.mir.FlowGraph;
import hvx.codegen.mir.Forms;
import hvx.codegen.mir.MachineBlock;
import hvx.codegen.mir.MachineFunction;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.Phi;
import hvx.codegen.mir.Reg;
import java.util.BitSet;
import java.util.List;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.primitive.MutableIntObjectMap;
import org.jspecify.annotations.Nullable;

/** Copy propagation and dead-code removal, in SSA form. */
final class Simplifier {
    

    
    /** For a unit, the single register whose value it repeats. */
    private final @Nullable Reg[] source;

    private Simplifier(MachineFunction function) {
        source = new Reg[function.unitLimit()];
    }

    /** Reads each value where it was first made: past copies, halves of built pairs, and phis with one input. */
    static void propagateCopies(MachineFunction function) {
        Simplifier pass = new Simplifier(function);
        for (MachineBlock block : new FlowGraph(function).reversePostOrder()) {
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

    static void removeDeadCode(MachineFunction function) {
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
                && Effect.of(op).isRemovable();
    }
}
