package hvx.codegen.debug;

import hvx.codegen.mir.MachineBlock;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.OpAccess;
import hvx.codegen.mir.Reg;
import hvx.codegen.select.Selected;
import hvx.core.ir.Instruction;
import hvx.core.ir.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.factory.primitive.IntIntMaps;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.MutableMap;
import org.eclipse.collections.api.map.primitive.MutableIntIntMap;

/**
 * Names the values of the IR by their registers in SSA form. A name is a {@linkplain Reg#unit unit}, and the copies
 * that selection made share that of their source.
 */
final class ValueNames {
    /** The name of a physical register, which holds no one value. */
    static final int NONE = -1;

    private final Selected selected;
    private final MutableIntIntMap sources = IntIntMaps.mutable.empty();

    /** The copies of what each call returns. */
    private final Map<Instruction, MutableMap<Reg, Reg>> results = new HashMap<>();

    private final MutableList<Op> arrivals = Lists.mutable.empty();

    /** Takes a function that has just been selected. */
    ValueNames(Selected selected) {
        this.selected = selected;
        for (MachineBlock block : selected.code().blocks()) {
            boolean isAtEntry = block.equals(selected.code().entry());
            for (Op op : block.ops()) {
                isAtEntry &= op.defs().stream().allMatch(Reg::isVirtual) && !op.isCall();
                if (Holdings.isMove(op) && op.defs().get(0).isVirtual()) {
                    noteMove(op, isAtEntry);
                } else if (isAtEntry && op.access() instanceof OpAccess.Private) {
                    arrivals.add(op);
                }
            }
        }
    }

    private void noteMove(Op move, boolean isAtEntry) {
        Reg to = move.defs().get(0);
        if (move.uses().stream().allMatch(Reg::isVirtual)) {
            for (int part = 0; part < to.units(); part++) {
                sources.put(to.unit() + part, of(Holdings.source(move, part)));
            }
        } else if (isAtEntry) {
            arrivals.add(move);
        } else if (move.origin() != null) {
            results.computeIfAbsent(move.origin(), absent -> Maps.mutable.empty())
                    .put(Holdings.source(move, 0), to);
        }
    }

    /** Lets each op remember what it is now, at the end of SSA form. */
    void mark() {
        selected.code().blocks().each(block -> block.ops().replaceAll(op -> op.withOriginal(withResults(op))));
    }

    private Op withResults(Op op) {
        MutableMap<Reg, Reg> copies = op.isCall() ? results.get(op.origin()) : null;
        return copies == null
                ? op
                : op.withImplicit(
                        op.implicitUses(),
                        op.implicitDefs().stream()
                                .map(reg -> copies.getIfAbsentValue(reg.low(), reg))
                                .toList());
    }

    Selected selected() {
        return selected;
    }

    /** The moves and loads that take the arguments from where the caller put them. */
    ListIterable<Op> arrivals() {
        return arrivals;
    }

    int of(Reg single) {
        return single.isVirtual() ? sources.getIfAbsent(single.unit(), single.unit()) : NONE;
    }

    /** The single registers of a value, from its low bytes up. There are none unless it has one register or pair. */
    List<Reg> partsOf(Value value) {
        List<Reg> leaves = selected.registers().getOrDefault(value, List.of());
        return leaves.size() != 1
                ? List.of()
                : IntStream.range(0, leaves.get(0).units())
                        .mapToObj(leaves.get(0)::part)
                        .toList();
    }
}
