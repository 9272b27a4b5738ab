package hvx.align.loop;

import hvx.core.ir.Instruction;
import hvx.core.ir.Layout;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.isa.Property;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;

/** A tree of one lane-wise operation on registers, whose terms may be combined in any order. */
public record Reduction(Instruction root, ListIterable<Value> terms, int laneBytes) {

    public static Optional<Reduction> of(Instruction root, int vectorBytes) {
        int laneBytes = laneBytes(root);
        if (laneBytes == 0 || Layout.storeSize(root.type()) != vectorBytes) {
            return Optional.empty();
        }
        MutableList<Value> terms = Lists.mutable.empty();
        collect(root, terms);
        return Optional.of(new Reduction(root, terms, laneBytes));
    }

    private static void collect(Instruction parent, MutableList<Value> terms) {
        for (Value operand : parent.operands().take(2)) {
            if (operand instanceof Instruction inner
                    && inner.opcode() == parent.opcode()
                    && inner.callee().equals(parent.callee())
                    && inner.block().equals(parent.block())
                    && inner.users().size() == 1) {
                collect(inner, terms);
            } else {
                terms.add(operand);
            }
        }
    }

    /** Zero for an operation that is not associative and commutative. */
    private static int laneBytes(Instruction operation) {
        if (operation.has(Property.ASSOCIATIVE)) {
            return operation.hexagonOp().orElseThrow().laneBytes();
        }
        boolean reorders =
                operation.opcode().commutes() || operation.intrinsic().isExtreme();
        return reorders
                        && operation.type() instanceof Type.Vector vector
                        && vector.element() instanceof Type.Int lane
                        && lane.bits() % Byte.SIZE == 0
                ? lane.bits() / Byte.SIZE
                : 0;
    }
}
