package hvx.codegen.arithmetic;

import hvx.codegen.emit.ByteTable;
import hvx.codegen.emit.LaneOps;
import hvx.core.analysis.KnownBits;
import hvx.core.api.Target;
import hvx.core.emit.HvxOps;
import hvx.core.ir.Builder;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.Shapes;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;
import hvx.core.pass.PassContext;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import org.eclipse.collections.api.list.ListIterable;

/**
 * Reverses bits, and counts those of bytes, which HVX cannot: each nibble indexes a table. Wider lanes also swap their
 * bytes, and lanes of other widths are reversed at the next width up.
 */
public final class BitLookups {
    private static final int NIBBLE = 4;
    private static final int LOW_NIBBLE = 0xf;

    private BitLookups() {}

    public static void run(ListIterable<Instruction> instructions, PassContext context) {
        for (Instruction call : instructions) {
            if (Shapes.isLongVector(call) && KnownBits.covers(call.type())) {
                lower(call, context.target()).ifPresent(lowered -> {
                    context.remark(call, call.intrinsic() + " of " + call.type() + ": looks up nibbles");
                    call.replaceUsesWith(lowered);
                });
            }
        }
    }

    private static Optional<Value> lower(Instruction call, Target target) {
        LaneOps bytes = LaneOps.of(Builder.before(call), target, Byte.SIZE);
        if (call.calls(Intrinsic.BITREVERSE)) {
            return Optional.of(reverse(bytes, call.operand(0)));
        } else if (Shapes.bits(call) != Byte.SIZE) {
            return Optional.empty();
        }
        return Optional.ofNullable(
                switch (call.intrinsic()) {
                    case CTPOP -> byNibbles(bytes, call.operand(0), Integer::bitCount, HexagonOp.V6_vaddb);
                    case CTLZ ->
                        byNibbles(
                                bytes, call.operand(0), x -> Integer.numberOfLeadingZeros(x) - 24, HexagonOp.V6_vminub);
                    case CTTZ ->
                        byNibbles(
                                bytes,
                                call.operand(0),
                                x -> Integer.numberOfTrailingZeros(x | 0x100),
                                HexagonOp.V6_vminub);
                    default -> null;
                });
    }

    private static Value reverse(LaneOps bytes, Value vector) {
        Builder ir = bytes.hvx().ir();
        int bits = Shapes.bits(vector);
        int lane = Shapes.laneFor(bits);
        Value each = byNibbles(bytes, ir.resize(vector, lane, false), x -> Integer.reverse(x) >>> 24, HexagonOp.V6_vor);
        Value whole = lane == Byte.SIZE ? each : ir.call(Intrinsic.BSWAP, each);
        return ir.resize(ir.lshr(whole, lane - bits), bits, false);
    }

    /** A function of each byte, which {@code combine} builds from its values for either nibble alone. */
    private static Value byNibbles(LaneOps bytes, Value vector, IntUnaryOperator function, HexagonOp combine) {
        HvxOps hvx = bytes.hvx();
        ByteTable ofLow = new ByteTable(hvx, index -> function.applyAsInt(index & LOW_NIBBLE));
        ByteTable ofHigh = new ByteTable(hvx, index -> function.applyAsInt((index & LOW_NIBBLE) << NIBBLE));
        return bytes.map(vector, register -> {
            Value high = hvx.has(HexagonOp.V6_vlsrb)
                    ? bytes.lshr(register, NIBBLE)
                    : bytes.and(bytes.withLanesOf(Short.SIZE).lshr(register, NIBBLE), LOW_NIBBLE);
            return hvx.op(combine, ofLow.lookUp(bytes.and(register, LOW_NIBBLE), 0), ofHigh.lookUp(high, 0));
        });
    }
}
