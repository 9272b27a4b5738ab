package hvx.sim.semantics;

/** A shift or rotation. A negative amount shifts the other way, and a long one leaves only the sign. */
enum Shift {
    ASL,
    ASR,
    LSL,
    LSR,
    ROL;

    /** Shifts a register by the signed low seven bits of {@code amount}. */
    int ofWord(int value, int amount) {
        return this == ROL ? Integer.rotateLeft(value, amount) : (int) ofLane(Lane.W, value, amount);
    }

    /** Shifts the low bits of {@code value}, as many as the lane has. */
    long ofLane(Lane lane, long value, int amount) {
        return ofDoubleWord(isArithmetic() ? value : value & lane.mask, amount);
    }

    long ofDoubleWord(long value, int amount) {
        if (this == ROL) {
            return Long.rotateLeft(value, amount);
        }
        int left = leftDistance(amount);
        if (left >= 0) {
            return left < Long.SIZE ? value << left : 0;
        }
        return isArithmetic() ? value >> ~left >> 1 : value >>> ~left >>> 1;
    }

    /** How far to the left an amount moves a value: from -64 to 64. */
    int leftDistance(int amount) {
        int signed = amount << 25 >> 25;
        return this == ASL || this == LSL ? signed : -signed;
    }

    private boolean isArithmetic() {
        return this == ASL || this == ASR;
    }

    /** Shifts right by up to 63 bits, rounding halves up. */
    static long rightRounding(long value, int distance) {
        return distance == 0 ? value : (value >> distance) + (value >> (distance - 1) & 1);
    }

    /** Shifts right by up to 63 bits, rounding halves to even. */
    static long rightRoundingToEven(long value, int distance) {
        boolean tie = distance != 0 && value << -distance == Long.MIN_VALUE;
        return rightRounding(value, distance) & (tie ? ~1L : ~0L);
    }
}
