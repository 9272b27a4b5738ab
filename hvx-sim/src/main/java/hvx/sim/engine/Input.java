package hvx.sim.engine;

/** A scalar operand: a register, a pair or a constant, read without a branch. Unused slots are {@link Slots#ZERO}. */
record Input(int low, int high, int constant) {
    static final Input NONE = constant(0);

    static Input constant(int value) {
        return new Input(Slots.ZERO, Slots.ZERO, value);
    }

    static Input word(int slot) {
        return new Input(slot, Slots.ZERO, 0);
    }

    boolean isPair() {
        return high != Slots.ZERO;
    }

    long get(int[] r) {
        return Step.pair(r[high], r[low] + constant);
    }
}
