package hvx.sim.engine;

import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.ISHL;

import hvx.sim.bytecode.ClassDraft;
import hvx.sim.semantics.AddressModes;

/** An effective address: base + (index << shift) + offset, or the base with its low half reversed. */
record Address(int base, int index, int shift, int offset, boolean isReversed) {
    static Address of(int base, int offset) {
        return new Address(base, Slots.ZERO, 0, offset, false);
    }

    int get(int[] r) {
        return isReversed ? AddressModes.reversed(r[base]) : r[base] + (r[index] << shift) + offset;
    }

    Emitter push(Emitter code) {
        if (isReversed) {
            return code.get(base).call(ClassDraft.method(AddressModes.class, "reversed", int.class));
        }
        code.sum(base, offset);
        return index == Slots.ZERO
                ? code
                : code.get(index).constant(shift).op(ISHL).op(IADD);
    }
}
