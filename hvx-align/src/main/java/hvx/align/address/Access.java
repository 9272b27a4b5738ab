package hvx.align.address;

import hvx.core.analysis.Congruence;
import hvx.core.analysis.Linear;
import hvx.core.ir.Constant;
import hvx.core.ir.Instruction;
import hvx.core.ir.Layout;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/**
 * The address info of one load or store. Operands are read from the instruction each time, since rewriting one access
 * may replace an operand of the next.
 *
 * @param lowBits what is known of the address, with the stated alignment where that can be trusted
 * @param lanes the bytes that the access may touch, counted from its address
 * @param isVector whether the value has lanes of whole bytes and belongs in vector registers
 */
public record Access(
        Instruction instruction,
        AccessKind kind,
        Linear address,
        Congruence lowBits,
        int statedAlignment,
        EnabledLanes lanes,
        int vectorBytes,
        boolean isVector) {
    public boolean isStore() {
        return kind.isStore();
    }

    public Value pointer() {
        return kind.pointer(instruction);
    }

    public Value storedValue() {
        return instruction.operand(0);
    }

    /** All true for an access that has none. */
    public Value mask() {
        return kind.hasMask()
                ? kind.mask(instruction)
                : new Constant.Splat(new Type.Vector(((Type.Vector) type()).lanes(), Type.I1), Constant.TRUE);
    }

    /** What a store takes besides its address; nothing for a load. */
    public MutableList<Value> dataOperands() {
        MutableList<Value> operands = isStore() ? Lists.mutable.of(storedValue()) : Lists.mutable.empty();
        return isStore() && isMasked() ? operands.with(mask()) : operands;
    }

    /** What a masked load gives in the lanes that are switched off. */
    public Value passThrough() {
        return instruction.operand(instruction.operandCount() - 2);
    }

    public Type type() {
        return kind.type(instruction);
    }

    public int size() {
        return (int) Layout.storeSize(type());
    }

    /** The constant part of the address. */
    public int offset() {
        return address.constant();
    }

    /** From the first to the last byte that it may touch, counted from the symbolic part of its address. */
    public Span span() {
        return lanes.hull().plus(offset());
    }

    /** Whether some lanes may be switched off. */
    public boolean isMasked() {
        return !lanes.areAll(size());
    }

    public int alignmentHeld() {
        return lowBits.alignment();
    }

    /** The alignment at which the access needs no shift, and no more blocks than its size does. */
    public int alignmentNeeded() {
        return Math.min(vectorBytes, Layout.alignment(type()));
    }

    public boolean isAligned() {
        return alignmentHeld() >= vectorBytes;
    }

    public boolean fillsRegisters() {
        return size() % vectorBytes == 0;
    }

    /** Whether {@code llc} would touch blocks that the input does not, so that cost is no object. */
    public boolean isUnsafeInLlc() {
        return kind.hasMask() || !fillsRegisters();
    }
}
