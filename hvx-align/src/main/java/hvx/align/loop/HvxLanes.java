package hvx.align.loop;

import hvx.core.ir.Constant;
import hvx.core.ir.Instruction;
import hvx.core.isa.Intrinsic;
import hvx.core.isa.Intrinsics;
import java.util.regex.Pattern;

/** The lanes of a call of an HVX intrinsic, given its constant operands. */
final class HvxLanes {
    private static final Pattern HALVES_BY_SCALAR = Pattern.compile("vmp(yub|ybus|yihb|yhss|yhsrs|abus|abuu)(\\.acc)?");

    private static final Pattern WORDS_BY_SCALAR = Pattern.compile("v(mpyiw(u?b|h)|dmpyhb)(\\.acc)?");

    private HvxLanes() {}

    /** The bytes of a register that belong together, on the narrow side of a pack or zip; zero if it crosses lanes. */
    static int laneBytes(Instruction call, int vectorBytes) {
        return switch (call.hvxName()) {
            case "vpackeb", "vpackob", "vpackhb.sat", "vpackhub.sat", "vunpackb", "vunpackub" -> 1;
            case "vpackeh", "vpackoh", "vpackwh.sat", "vpackwuh.sat", "vunpackh", "vunpackuh" -> 2;
            case "vshuffvdd", "vdealvdd" -> {
                int unit = call.operand(2) instanceof Constant.Int control
                        ? (int) -control.value() & (vectorBytes - 1)
                        : 0;
                yield Integer.bitCount(unit) == 1 ? unit : 0;
            }
            default ->
                narrowed(
                        call,
                        Intrinsics.find(call.calleeName())
                                .map(Intrinsic::laneBytes)
                                .orElse(0));
        };
    }

    /** A multiply by a scalar deals its parts out to the lanes in turn, which matters less if they are equal. */
    private static int narrowed(Instruction call, int stated) {
        int least = HALVES_BY_SCALAR.matcher(call.hvxName()).matches()
                ? Short.BYTES
                : WORDS_BY_SCALAR.matcher(call.hvxName()).matches() ? Integer.BYTES : 0;
        return least == 0 ? stated : Math.max(least, stated * scalarPeriod(call) / Integer.BYTES);
    }

    /** That of the call's last argument. */
    static int scalarPeriod(Instruction call) {
        return Periods.of(call.operand(call.operandCount() - 2));
    }
}
