package hvx.sim.step;

import hvx.sim.state.RegisterFile;
import hvx.sim.state.Slot;

/** A scalar operand: a register, a pair or a constant, read without a branch. Unused slots are {@link Slot#ZERO}. */
public record ScalarInput(int low, int high, int constant) {
    public static final ScalarInput NONE = constant(0);

    public static ScalarInput constant(int value) {
        return new ScalarInput(Slot.ZERO, Slot.ZERO, value);
    }

    public static ScalarInput word(int slot) {
        return new ScalarInput(slot, Slot.ZERO, 0);
    }

    public boolean isPair() {
        return high != Slot.ZERO;
    }

    long get(int[] r) {
        return RegisterFile.join(r[high], r[low] + constant);
    }
}
