package hvx.sim.methods;

import hvx.sim.operand.Status;

/** The rounding modes of IEEE 754. */
enum Rounding {
    NEAREST_EVEN,
    TOWARD_ZERO,
    DOWN,
    UP;

    private static final Rounding[] BY_FIELD = values();

    /** The mode that the two bits of USR select. */
    static Rounding of(Status status) {
        return BY_FIELD[status.roundingMode()];
    }

    /** Drops the low {@code distance} bits, one or more, of a number's magnitude. */
    long shiftRight(boolean negative, long magnitude, int distance) {
        long kept = distance < Long.SIZE ? magnitude >>> distance : 0;
        // The dropped bits as a fraction of 2^64.
        long dropped = distance <= Long.SIZE ? magnitude << -distance : magnitude != 0 ? 1 : 0;
        boolean grows = this == NEAREST_EVEN
                ? Long.compareUnsigned(dropped | (kept & 1), Long.MIN_VALUE) > 0
                : dropped != 0 && leavesZero(negative);
        return grows ? kept + 1 : kept;
    }

    /** Whether every inexact number of this sign is rounded away from zero. */
    boolean leavesZero(boolean negative) {
        return this == (negative ? DOWN : UP);
    }
}
