package hvx.align.loop;

import hvx.core.ir.Constant;
import hvx.core.ir.Instruction;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.Property;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** The lanes of a call of an HVX intrinsic, given its constant operands. */
final class HvxLanes {
    /** The multiplies in which each lane of a result takes one part of the scalar, or parts that lie together. */
    private static final Set<HexagonOp> HALVES_BY_SCALAR = withAccumulating(
            HexagonOp.V6_vmpyub,
            HexagonOp.V6_vmpybus,
            HexagonOp.V6_vmpyihb,
            HexagonOp.V6_vmpyhss,
            HexagonOp.V6_vmpyhsrs,
            HexagonOp.V6_vmpabus,
            HexagonOp.V6_vmpabuu);

    private static final Set<HexagonOp> WORDS_BY_SCALAR =
            withAccumulating(HexagonOp.V6_vmpyiwb, HexagonOp.V6_vmpyiwub, HexagonOp.V6_vmpyiwh, HexagonOp.V6_vdmpyhb);

    private static final Set<HexagonOp> BYTE_LOOKUPS = EnumSet.of(
            HexagonOp.V6_vlutvvb,
            HexagonOp.V6_vlutvvbi,
            HexagonOp.V6_vlutvvb_nm,
            HexagonOp.V6_vlutvvb_oracc,
            HexagonOp.V6_vlutvvb_oracci);

    private HvxLanes() {}

    /** Whether each byte is the entry that its own index finds. The table and its segment are the last two arguments. */
    static boolean looksUpBytes(Instruction call) {
        return call.callsAny(BYTE_LOOKUPS);
    }

    static Set<HexagonOp> withAccumulating(HexagonOp... ops) {
        Set<HexagonOp> all = EnumSet.copyOf(List.of(ops));
        List.of(ops).forEach(op -> op.accumulating().ifPresent(all::add));
        return all;
    }

    /** The bytes of a register that belong together, on the narrow side of a pack or zip; zero if it crosses lanes. */
    static int laneBytes(Instruction call, int vectorBytes) {
        if (call.has(Property.PACKS) || call.has(Property.UNPACKS)) {
            HexagonOp op = call.hexagonOp().orElseThrow();
            return Math.min(
                            op.lanes().bits(),
                            op.form().results().get(0).lanes().bits())
                    / Byte.SIZE;
        } else if (call.calls(HexagonOp.V6_vshuffvdd) || call.calls(HexagonOp.V6_vdealvdd)) {
            int unit = call.operand(2) instanceof Constant.Int control ? (int) -control.value() & (vectorBytes - 1) : 0;
            return Integer.bitCount(unit) == 1 ? unit : 0;
        }
        return narrowed(call, call.hexagonOp().map(HexagonOp::laneBytes).orElse(0));
    }

    /** A multiply by a scalar deals its parts out to the lanes in turn, which matters less if they are equal. */
    private static int narrowed(Instruction call, int stated) {
        int least = call.callsAny(HALVES_BY_SCALAR) ? Short.BYTES : call.callsAny(WORDS_BY_SCALAR) ? Integer.BYTES : 0;
        return least == 0 ? stated : Math.max(least, stated * scalarPeriod(call) / Integer.BYTES);
    }

    /** That of the call's last argument. */
    static int scalarPeriod(Instruction call) {
        return Periods.of(call.operand(call.operandCount() - 2));
    }
}
