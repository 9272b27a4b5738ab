package hvx.codegen.expand;

import static hvx.core.ir.Shapes.bits;
import static hvx.core.ir.Shapes.lanes;
import static hvx.core.ir.Shapes.listOf;

import hvx.codegen.legal.Legalization;
import hvx.core.ir.Builder;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.Numbers;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Value;
import org.jspecify.annotations.Nullable;

/** The intrinsics that number lanes, fold them or recast predicates. */
record CrossLaneExpansion(Legalization job) implements Expansion.Expander {
    @Override
    public @Nullable Value expand(Instruction call, Builder ir) {
        if (!call.is(Opcode.CALL)) {
            return null;
        }
        Value first = call.operand(0);
        int lanes = lanes(call);
        if (call.recastsPredicate()) {
            return ir.shuffle(first, lanes, lane -> lane * lanes(first) / lanes);
        }
        return switch (call.intrinsic()) {
            case VECTOR_PARTIAL_REDUCE_ADD ->
                listOf(lanes(call.operand(1)) / lanes, part -> ir.window(call.operand(1), part * lanes, lanes))
                        .injectInto(first, ir::add);
            case STEPVECTOR -> Numbers.counting(call.type());
            case GET_ACTIVE_LANE_MASK -> {
                Value left = ir.call(Intrinsic.USUB_SAT, call.operand(1), first);
                Value wide = ir.zext(left, Math.max(Integer.SIZE, bits(left)));
                yield compareToLanes(
                        Comparison.ULT,
                        ir.call(Intrinsic.UMIN, wide, Numbers.of(wide.type(), lanes)),
                        lanes,
                        Byte.SIZE,
                        ir);
            }
            default -> null;
        };
    }

    /** Compares each lane's number with a scalar that is at most the count of lanes, in lanes of at least some bits. */
    static Value compareToLanes(Comparison comparison, Value scalar, int lanes, int leastBits, Builder ir) {
        int needed = Shapes.ceilingPowerOfTwo(Integer.SIZE - Integer.numberOfLeadingZeros(lanes));
        Value bound = ir.splat(ir.zext(scalar, Math.max(leastBits, needed)), lanes);
        return ir.compare(comparison, Numbers.counting(bound.type()), bound);
    }
}
