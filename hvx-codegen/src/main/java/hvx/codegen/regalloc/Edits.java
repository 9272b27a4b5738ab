package hvx.codegen.regalloc;

import hvx.codegen.mir.MachineBlock;
import hvx.codegen.mir.Op;
import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.primitive.MutableIntObjectMap;

/** Changes to the numbered ops of a function, made all at once. In any gap between two ops, stores precede loads. */
final class Edits {
    private final LiveRanges ranges;
    private final MutableList<Op> ops;
    private final MutableIntObjectMap<MutableList<Op>> stores = IntObjectMaps.mutable.empty();
    private final MutableIntObjectMap<MutableList<Op>> loads = IntObjectMaps.mutable.empty();
    private final BitSet removed = new BitSet();

    Edits(LiveRanges ranges) {
        this.ranges = ranges;
        this.ops = ranges.ops().clone();
    }

    void storeBefore(int number, List<Op> code) {
        stores.getIfAbsentPut(number, Lists.mutable::empty).addAll(code);
    }

    void loadBefore(int number, List<Op> code) {
        loads.getIfAbsentPut(number, Lists.mutable::empty).addAll(code);
    }

    void change(int number, UnaryOperator<Op> how) {
        ops.set(number, how.apply(ops.get(number)));
    }

    Op current(int number) {
        return ops.get(number);
    }

    void remove(int number) {
        removed.set(number);
    }

    void apply() {
        for (MachineBlock block : ranges.nest().flow().reversePostOrder()) {
            MutableList<Op> edited = Lists.mutable.empty();
            for (int number = ranges.firstOp(block); number <= ranges.lastOp(block); number++) {
                edited.addAll(stores.getIfAbsent(number, Lists.mutable::empty));
                edited.addAll(loads.getIfAbsent(number, Lists.mutable::empty));
                if (!removed.get(number)) {
                    edited.add(ops.get(number));
                }
            }
            block.setOps(edited);
        }
    }
}
