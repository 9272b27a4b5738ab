package hvx.codegen.modulo;

import hvx.codegen.mir.MachineFunction;
import hvx.codegen.mir.Op;
import java.util.List;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.MutableIntList;

/**
 * A loop's body with ops added, and the cycles that a schedule gave its old ones.
 *
 * @param cycles negative for a new op
 * @param entry what must run before the loop
 */
record RevisedBody(MutableList<Op> ops, MutableIntList cycles, MutableList<Op> entry) {
    private static final int NEW = -1;

    RevisedBody(List<Op> entry) {
        this(Lists.mutable.empty(), IntLists.mutable.empty(), Lists.mutable.withAll(entry));
    }

    void keep(Op op, int cycle) {
        ops.add(op);
        cycles.add(cycle);
    }

    void add(Op op) {
        keep(op, NEW);
    }

    Rotation rotation(MachineFunction function) {
        return Rotation.none(function, ops).enteredBy(entry);
    }
}
