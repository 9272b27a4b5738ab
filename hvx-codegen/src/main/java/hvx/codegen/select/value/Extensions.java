package hvx.codegen.select.value;

import hvx.codegen.mir.Arg;
import hvx.codegen.mir.Reg;
import hvx.codegen.mir.RegClass;
import hvx.core.ir.Argument;
import hvx.core.ir.Constant;
import hvx.core.ir.Instruction;
import hvx.core.ir.Layout;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;

/** Converts between integers of any widths up to 64 bits, where a narrow one may have anything in its unused bits. */
public record Extensions(Selection selection) {
    public Reg convert(Instruction cast) {
        Value source = cast.operand(0);
        boolean isSigned = cast.is(Opcode.SEXT);
        boolean widens = Layout.bits(cast.type()) > Layout.bits(source.type());
        Reg value = widens ? extended(source, isSigned) : selection.reg(source);
        RegClass wanted = selection.classOf(cast.type());
        if (wanted == RegClass.PAIR && value.type() == RegClass.SCALAR) {
            return isSigned
                    ? selection.apply(HexagonOp.A2_sxtw, value)
                    : selection.apply(HexagonOp.A4_combineir, Arg.imm(0), value);
        }
        return switch (wanted) {
            case PREDICATE -> selection.apply(HexagonOp.S2_tstbit_i, value.low(), Arg.imm(0));
            case SCALAR -> value.low();
            default -> value;
        };
    }

    /** The value in a scalar or a pair, with the unused bits zeros or copies of the sign. */
    public Reg extended(Value value, boolean isSigned) {
        int bits = (int) Layout.bits(value.type());
        if (value instanceof Constant.Int number) {
            Type.Int whole = bits > Integer.SIZE ? Type.I64 : Type.I32;
            return selection.constants().make(new Constant.Int(whole, isSigned ? number.value() : number.unsigned()));
        }
        Reg reg = selection.reg(value);
        if (bits == 1) {
            return selection.apply(HexagonOp.C2_muxii, reg, Arg.imm(isSigned ? -1 : 1), Arg.imm(0));
        } else if (bits % Integer.SIZE == 0 || arrivesExtended(value, isSigned)) {
            return reg;
        } else if (bits == Short.SIZE || (bits == Byte.SIZE && isSigned)) {
            return selection.apply(
                    !isSigned ? HexagonOp.A2_zxth : bits == Byte.SIZE ? HexagonOp.A2_sxtb : HexagonOp.A2_sxth, reg);
        } else if (bits <= Byte.SIZE && !isSigned) {
            return selection.apply(HexagonOp.A2_andir, reg, Arg.imm((1 << bits) - 1));
        }
        return selection.apply(
                bits > Integer.SIZE
                        ? isSigned ? HexagonOp.S4_extractp : HexagonOp.S2_extractup
                        : isSigned ? HexagonOp.S4_extract : HexagonOp.S2_extractu,
                reg,
                Arg.imm(bits),
                Arg.imm(0));
    }

    /** Whether a narrow load fills its register with the sign. */
    public static boolean loadsSigned(Instruction load) {
        return load.users().anySatisfy(user -> user.is(Opcode.SEXT));
    }

    private static boolean arrivesExtended(Value value, boolean isSigned) {
        if (value instanceof Instruction load && load.is(Opcode.LOAD)) {
            return loadsSigned(load) == isSigned;
        }
        return value instanceof Argument argument
                && Layout.bits(value.type()) < Integer.SIZE
                && argument.attributes().has(isSigned ? "signext" : "zeroext");
    }
}
