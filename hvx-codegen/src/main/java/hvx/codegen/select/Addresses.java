package hvx.codegen.select;

import hvx.codegen.mir.Arg;
import hvx.codegen.mir.FrameSlot;
import hvx.codegen.mir.Reg;
import hvx.codegen.select.value.Selection;
import hvx.codegen.select.value.SymbolNames;
import hvx.core.ir.Constant;
import hvx.core.ir.Global;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.transform.Offsets;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Fits a pointer to the addressing modes of loads and stores. */
record Addresses(Selection selection) {
    private static final int LARGEST_INDEX_SHIFT = 3;
    private static final int VECTOR_WINDOW = 16;

    /** {@code base + offset}, or with an index, {@code base + (index << offset)}. */
    record Address(Reg base, @Nullable Reg index, Arg offset) {}

    Address ofScalar(Value pointer) {
        Offsets.Split split = Offsets.split(pointer);
        Optional<FrameSlot> slot = selection.slot(split.base());
        if (slot.isPresent()) {
            return new Address(Reg.SP, null, new Arg.Slot(slot.get(), split.bytes()));
        } else if (pointer instanceof Instruction sum
                && sum.is(Opcode.GETELEMENTPTR)
                && isNear(sum)
                && split.bytes() == 0) {
            Reg base = selection.reg(sum.operand(0));
            return sum.operand(1) instanceof Instruction scaled
                            && scaled.is(Opcode.SHL)
                            && isNear(scaled)
                            && scaled.operand(1) instanceof Constant.Int shift
                            && shift.unsigned() <= LARGEST_INDEX_SHIFT
                    ? new Address(base, selection.reg(scaled.operand(0)), Arg.imm((int) shift.value()))
                    : new Address(base, selection.reg(sum.operand(1)), Arg.imm(0));
        }
        return new Address(selection.reg(split.base()), null, Arg.imm(split.bytes()));
    }

    /** The place of small data, as an offset from GP. */
    Optional<Arg> fromGp(Value pointer) {
        Offsets.Split split = Offsets.split(pointer);
        SymbolNames symbols = selection.symbols();
        return split.base() instanceof Global global
                        && !symbols.isPositionIndependent()
                        && symbols.smallData().isReachedFromGp(global, split.bytes())
                ? Optional.of(new Arg.Symbol(symbols.name(global), split.bytes(), "", Arg.Symbol.Reach.FROM_GP))
                : Optional.empty();
    }

    /** The offset counts vectors, and reaches eight down and seven up. A pointer beyond that is moved first. */
    Address ofVector(Value pointer, int extraBytes, boolean isAligned) {
        Offsets.Split split = Offsets.split(pointer);
        int bytes = split.bytes() + extraBytes;
        Optional<FrameSlot> slot = selection.slot(split.base());
        if (slot.isPresent() && !selection.isInLoop()) {
            return new Address(Reg.SP, null, new Arg.Slot(slot.get(), bytes));
        }
        int vectorBytes = selection.vectorBytes();
        int index =
                Math.floorMod(Math.floorDiv(bytes, vectorBytes) + VECTOR_WINDOW / 2, VECTOR_WINDOW) - VECTOR_WINDOW / 2;
        int moved = bytes - index * vectorBytes;
        Value base = isAligned && moved % vectorBytes == 0 ? unmasked(split.base()) : split.base();
        return new Address(
                moved == 0 ? selection.reg(base) : selection.constants().moved(base, moved), null, Arg.imm(index));
    }

    /** An aligned access drops the low bits of its address itself. */
    Value unmasked(Value pointer) {
        if (pointer instanceof Instruction cast
                && cast.is(Opcode.INTTOPTR)
                && cast.operand(0).type().equals(Type.I32)) {
            return unmasked(cast.operand(0));
        }
        return pointer instanceof Instruction mask
                        && (mask.is(Opcode.AND) || mask.calls(Intrinsic.PTRMASK))
                        && mask.operand(1).equals(Constant.i32(-selection.vectorBytes()))
                ? mask.operand(0)
                : pointer;
    }

    private boolean isNear(Instruction part) {
        return part.block().equals(selection.block());
    }
}
