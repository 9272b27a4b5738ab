package hvx.sim.operand;

import java.util.Arrays;

/** What a vector holds beside its bytes from v79 on: a bit for each, which only a qfloat result sets. */
public final class HiddenBits {
    /** Those of a word after any other write. With them, a qfloat reads as it did before v79. */
    private static final int RESET = 0b1010;

    /** Only a run that checks them tells the last three apart from the first two. */
    public enum State {
        RESET,
        HELD,
        /** They are held, and the program has taken a copy of them. */
        SAVED,
        /** They are reset, in a copy of a register that held them. */
        LEFT_BY_COPY,
        /** They are reset, and some lanes may come from a register that held them. */
        LEFT_BY_OPERATION
    }

    /** Four to an element. */
    private final byte[] bits;

    private State state = State.RESET;
    private int lostAt;

    HiddenBits(int words) {
        bits = new byte[words];
    }

    public static int afterReset(int place) {
        return RESET >> (place & 3) & 1;
    }

    public State state() {
        return state;
    }

    public boolean areHeld() {
        return state == State.HELD || state == State.SAVED;
    }

    public boolean areLost() {
        return state == State.LEFT_BY_COPY || state == State.LEFT_BY_OPERATION;
    }

    /** The address of the packet that left them behind. */
    public int lostAt() {
        return lostAt;
    }

    /** Those of a lane of 1, 2 or 4 bytes. */
    public int get(int laneBytes, int i) {
        int first = laneBytes * i;
        return (areHeld() ? bits[first >> 2] : RESET) >> (first & 3) & ((1 << laneBytes) - 1);
    }

    public void set(int laneBytes, int i, int value) {
        if (!areHeld()) {
            Arrays.fill(bits, (byte) RESET);
        }
        state = State.HELD;
        int first = laneBytes * i;
        int mask = ((1 << laneBytes) - 1) << (first & 3);
        bits[first >> 2] = (byte) ((bits[first >> 2] & ~mask) | value << (first & 3));
    }

    public void reset() {
        state = State.RESET;
    }

    public void copyFrom(HiddenBits source) {
        state = source.state;
        lostAt = source.lostAt;
        if (areHeld()) {
            System.arraycopy(source.bits, 0, bits, 0, bits.length);
        }
    }

    public void noteSaved() {
        state = areHeld() ? State.SAVED : state;
    }

    /** For a register that the packet at this address has just filled from another, without its hidden bits. */
    public void noteSource(HiddenBits source, boolean isCopy, int address) {
        if (source.state == State.HELD || source.areLost()) {
            lostAt = source.areLost() ? source.lostAt : address;
            state = isCopy && source.state != State.LEFT_BY_OPERATION ? State.LEFT_BY_COPY : State.LEFT_BY_OPERATION;
        }
    }
}
