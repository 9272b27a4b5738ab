package hvx.sim.step;

import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.ISHL;

import hvx.sim.bytecode.ClassDraft;
import hvx.sim.semantics.AddressModes;
import hvx.sim.state.Slot;

/** An effective address: base + (index << shift) + offset, or the base with its low half reversed. */
public record EffectiveAddress(int base, int index, int shift, int offset, boolean isReversed) {
    public static EffectiveAddress of(int base, int offset) {
        return new EffectiveAddress(base, Slot.ZERO, 0, offset, false);
    }

    int get(int[] r) {
        return isReversed ? AddressModes.reversed(r[base]) : r[base] + (r[index] << shift) + offset;
    }

    StepWriter push(StepWriter code) {
        if (isReversed) {
            return code.get(base).call(ClassDraft.method(AddressModes.class, "reversed", int.class));
        }
        code.sum(base, offset);
        return index == Slot.ZERO
                ? code
                : code.get(index).constant(shift).op(ISHL).op(IADD);
    }
}
