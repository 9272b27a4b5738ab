package hvx.codegen.sums;

import hvx.core.emit.HvxOps;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;
import hvx.core.pass.PassContext;
import java.util.HashSet;
import java.util.Set;
import org.eclipse.collections.api.RichIterable;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;

/**
 * Adds up the lanes of several registers of words at once, as for the rows of a matrix product. One permute and one addition
 * halve two registers into one, so eight totals take nine of each, and not forty.
 */
public final class JointTotals {
    private JointTotals() {}

    public static void run(ListIterable<Instruction> instructions, PassContext context) {
        Type register = new Type.Vector(context.target().vectorBytes() / Integer.BYTES, Type.I32);
        MutableList<MutableList<Instruction>> groups = Lists.mutable.empty();
        // What is made after a group's first total is not at hand there.
        Set<Value> later = new HashSet<>();
        for (Instruction each : instructions) {
            if (each.calls(Intrinsic.VECTOR_REDUCE_ADD)
                    && each.operand(0).type().equals(register)) {
                MutableList<Instruction> last = groups.getLast();
                if (last == null
                        || !last.getFirst().block().equals(each.block())
                        || later.contains(each.operand(0))
                        || last.size() == Shapes.lanes(register)) {
                    groups.add(Lists.mutable.empty());
                    later = new HashSet<>();
                }
                groups.getLast().add(each);
            } else if (groups.notEmpty()) {
                later.add(each);
            }
        }
        groups.select(group -> group.size() > 1).each(group -> join(group, context));
    }

    private static void join(ListIterable<Instruction> totals, PassContext context) {
        HvxOps hvx = HvxOps.before(totals.getFirst(), context.target());
        ListIterable<Value> sums = totals.collect(total -> total.operand(0));
        for (int size = Integer.BYTES; size < hvx.vectorBytes(); size *= 2) {
            int bytes = size;
            sums = sums.chunk(2)
                    .collect(RichIterable::toList)
                    .collect(two -> fold(two.getFirst(), two.getLast(), bytes, hvx))
                    .toList();
        }
        Value all = sums.getOnly();
        context.remark(totals.getFirst(), totals.size() + " totals share their permutes");
        totals.forEachWithIndex((total, lane) -> total.replaceUsesWith(hvx.ir().extract(all, lane)));
    }

    /** Each run of so many bytes becomes the sum of two neighbouring runs: of the first register, and of the second, in turn. */
    private static Value fold(Value first, Value second, int bytes, HvxOps hvx) {
        Value pair = hvx.op(HexagonOp.V6_vshuffvdd, second, first, bytes);
        return hvx.op(HexagonOp.V6_vaddw, hvx.low(pair), hvx.high(pair));
    }
}
