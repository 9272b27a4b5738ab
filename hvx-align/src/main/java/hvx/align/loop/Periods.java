package hvx.align.loop;

import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Instruction;
import hvx.core.ir.Layout;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;

/** After how many bytes a value repeats itself, as far as can be seen. */
final class Periods {
    private Periods() {}

    static int of(Value value) {
        if (value instanceof Constant.Zero || value.isUndefined()) {
            return 1;
        } else if (value instanceof Constant.Splat splat) {
            return of(splat.element());
        } else if (value instanceof Constant.Int word && word.type().equals(Type.I32)) {
            return ofWord((int) word.value());
        }
        int whole = (int) Layout.storeSize(value.type());
        if (!(value instanceof Instruction made)) {
            return whole;
        } else if (made.is(Opcode.SHUFFLEVECTOR)
                && made.detail(Detail.Indices.class).values().distinct().size() == 1) {
            return (int) Layout.storeSize(Type.scalarOf(value.type()));
        }
        return switch (made.hexagonOp().orElse(HexagonOp.nop)) {
            case V6_vd0, V6_lvsplatb, S2_vsplatrb -> 1;
            case V6_lvsplath -> Short.BYTES;
            case V6_lvsplatw -> of(made.operand(0));
            case V6_vcombine -> made.operand(0).equals(made.operand(1)) ? of(made.operand(0)) : whole;
            default -> whole;
        };
    }

    private static int ofWord(int word) {
        int bytes = Integer.BYTES;
        while (bytes > 1 && Integer.rotateLeft(word, Byte.SIZE * bytes / 2) == word) {
            bytes /= 2;
        }
        return bytes;
    }
}
