package hvx.align.loop;

import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Instruction;
import hvx.core.ir.Layout;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;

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
        return switch (made.hvxName()) {
            case "vd0", "lvsplatb" -> 1;
            case "lvsplath" -> Short.BYTES;
            case "lvsplatw" -> of(made.operand(0));
            case "vcombine" -> made.operand(0).equals(made.operand(1)) ? of(made.operand(0)) : whole;
            default -> made.calleeName().equals("llvm.hexagon.S2.vsplatrb") ? 1 : whole;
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
