package hvx.sim.semantics;

/**
 * Arithmetic on all the lanes of a {@code long} at once, for scalar SIMD and HVX alike. The top bit of each lane is
 * worked out apart from the rest, so that no carry reaches the next lane (Warren, Hacker's Delight, 2-13 and 2-18).
 */
final class Packed {
    private static final long BYTE_ONES = 0x0101_0101_0101_0101L;
    private static final long BYTE_TOPS = BYTE_ONES << 7;

    private Packed() {}

    static long add(Lane lane, long a, long b) {
        return ((a & ~lane.tops) + (b & ~lane.tops)) ^ ((a ^ b) & lane.tops);
    }

    static long subtract(Lane lane, long a, long b) {
        return ((a | lane.tops) - (b & ~lane.tops)) ^ (~(a ^ b) & lane.tops);
    }

    static long addSaturating(Lane lane, long a, long b) {
        long sum = add(lane, a, b);
        return lane.signed
                ? select(whereTop(lane, ~(a ^ b) & (a ^ sum)), limitWithSignOf(lane, a), sum)
                : sum | whereTop(lane, (a & b) | ((a | b) & ~sum));
    }

    static long subtractSaturating(Lane lane, long a, long b) {
        long difference = subtract(lane, a, b);
        return lane.signed
                ? select(whereTop(lane, (a ^ b) & (a ^ difference)), limitWithSignOf(lane, a), difference)
                : difference & whereGreater(lane, a, b);
    }

    private static long limitWithSignOf(Lane lane, long a) {
        return ~lane.tops ^ whereTop(lane, a);
    }

    /** {@code (a + b) >> 1}, or {@code (a + b + 1) >> 1}. */
    static long average(Lane lane, boolean round, long a, long b) {
        long bias = lane.signed ? lane.tops : 0;
        long halfOfDiffering = (a ^ b) >>> 1 & ~lane.tops;
        return bias
                ^ (round ? ((a ^ bias) | (b ^ bias)) - halfOfDiffering : ((a ^ bias) & (b ^ bias)) + halfOfDiffering);
    }

    /** {@code (a - b) >> 1}, which is signed whatever the lanes are. */
    static long halfDifference(Lane lane, long a, long b) {
        return average(lane, true, a, ~b) ^ (lane.signed ? 0 : lane.tops);
    }

    static long absolute(Lane lane, boolean saturate, long a) {
        long negative = whereTop(lane, a);
        long magnitude = (a ^ negative) + (negative & lane.ones);
        return saturate ? magnitude ^ whereTop(lane, magnitude) : magnitude;
    }

    static long absoluteDifference(Lane lane, long a, long b) {
        long swap = (a ^ b) & whereGreater(lane, b, a);
        return subtract(lane, a ^ swap, b ^ swap);
    }

    static long max(Lane lane, long a, long b) {
        return select(whereGreater(lane, a, b), a, b);
    }

    static long min(Lane lane, long a, long b) {
        return select(whereGreater(lane, a, b), b, a);
    }

    static long shiftLeft(Lane lane, long a, int distance) {
        return a << distance & lane.splat(lane.mask << distance);
    }

    /** An arithmetic shift of signed lanes, a logical one of unsigned lanes. */
    static long shiftRight(Lane lane, long a, int distance) {
        long negative = lane.signed ? whereTop(lane, a) : 0;
        return ((a ^ negative) >>> distance & lane.splat(lane.mask >>> distance)) ^ negative;
    }

    /** All ones in the lanes whose top bit is set. */
    static long whereTop(Lane lane, long a) {
        long tops = a & lane.tops;
        return (tops << 1) - (tops >>> (lane.bits - 1));
    }

    static long whereNonzero(Lane lane, long a) {
        return whereTop(lane, ((a & ~lane.tops) + ~lane.tops) | a);
    }

    static long whereGreater(Lane lane, long a, long b) {
        long lowBitsGreater = ~((b | lane.tops) - (a & ~lane.tops));
        return whereTop(lane, select(a ^ b, lane.signed ? b : a, lowBitsGreater));
    }

    static long select(long mask, long whereSet, long whereClear) {
        return whereClear ^ ((whereSet ^ whereClear) & mask);
    }

    /** The even or the odd lanes of both, with those of {@code low} in the even places. */
    static long shuffle(Lane lane, boolean odd, long high, long low) {
        long evens = evenLanes(lane);
        return odd ? select(evens, low >>> lane.bits, high) : select(evens, low, high << lane.bits);
    }

    /** The even or the odd bytes or halves, side by side. */
    static int narrow(Lane lane, boolean odd, long a) {
        long kept = (odd ? a >>> lane.bits : a) & evenLanes(lane);
        if (lane.bits == Byte.SIZE) {
            kept = (kept | kept >>> 8) & evenLanes(Lane.H);
        }
        return (int) (kept | kept >>> 16);
    }

    /** The bytes or halves of a word, each extended to twice its width. */
    static long widen(Lane lane, int a) {
        long spread = Integer.toUnsignedLong(a);
        spread = (spread | spread << 16) & evenLanes(Lane.H);
        if (lane.bits == Byte.SIZE) {
            spread |= spread << 8;
        }
        return extendEven(lane, spread);
    }

    /** Each even byte or half, extended over the odd one above it. */
    static long extendEven(Lane lane, long a) {
        long evens = a & evenLanes(lane);
        return lane.signed ? evens | whereTop(lane, evens) << lane.bits : evens;
    }

    private static long evenLanes(Lane lane) {
        return lane.bits == Byte.SIZE ? 0x00ff_00ff_00ff_00ffL : 0x0000_ffff_0000_ffffL;
    }

    /** Widens each of eight bits to a byte. */
    static long byteMask(int bits) {
        long oneBitInEachByte = (bits & 0xff) * BYTE_ONES & 0x8040_2010_0804_0201L;
        return ((oneBitInEachByte + ~BYTE_TOPS) >>> 7 & BYTE_ONES) * 0xff;
    }

    static int topBitOfEachByte(long a) {
        return (int) (((a & BYTE_TOPS) * 0x0002_0408_1020_4081L) >>> 56);
    }

    static long pair(long high, long low) {
        return high << 32 | (low & 0xffff_ffffL);
    }
}
