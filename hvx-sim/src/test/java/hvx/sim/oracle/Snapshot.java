package hvx.sim.oracle;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Random;

/**
 * The state that one trial starts from and ends in, as bytes: registers, and the window of memory that loads and
 * stores are steered into. A vector snapshot extends a scalar one.
 */
enum Snapshot {
    SCALAR(128, 2048),
    VECTOR(2304, 128);

    // r0 to r7 come first.
    static final int R24 = 32;
    static final int R30 = 40;
    static final int R29 = 48;
    static final int PREDICATES = 52;
    static final int USR = 56;
    static final int MODIFIER = 60;
    static final int SCALAR_WINDOW = 64;
    static final int V0 = 128;
    /** Bit k of each byte is q<i>k</i>. */
    static final int Q0 = V0 + 8 * 128;

    static final int VECTOR_WINDOW = Q0 + 128;

    /** Halves at the edges of bytes, halves and shift amounts. */
    private static final int[] HALVES = {
        0, 1, -1, 0x8000, 0x7fff, 0x8001, 0x80, 0x7f, 0xff, 0x100, 0xff80, 0x4000, 16, -16
    };

    private static final int[] WORDS = {
        0,
        1,
        -1,
        2,
        31,
        32,
        -32,
        63,
        64,
        -64,
        Integer.MIN_VALUE,
        Integer.MAX_VALUE,
        0x8000_8000,
        0x7fff_7fff,
        0x8080_8080
    };

    private static final float[] FLOATS = {
        1,
        0.5f,
        2.5f,
        0x1p31f,
        0x1p32f,
        0x1p63f,
        0x1p64f,
        Float.MAX_VALUE,
        Float.MIN_NORMAL,
        Float.POSITIVE_INFINITY,
        Float.NaN
    };

    private static final double[] DOUBLES = {
        0,
        1,
        0x1p31,
        0x1p32,
        0x1p63,
        0x1p64,
        Float.MAX_VALUE,
        Float.MIN_NORMAL,
        Double.MAX_VALUE,
        Double.MIN_NORMAL,
        Double.POSITIVE_INFINITY,
        Double.NaN
    };

    final int bytes;

    /** How many snapshots the pool of operands holds. */
    final int count;

    Snapshot(int bytes, int count) {
        this.bytes = bytes;
        this.count = count;
    }

    /** Where the snapshots of this kind start in the pool. */
    int poolOffset() {
        return this == SCALAR ? 0 : SCALAR.bytes * SCALAR.count;
    }

    /** Seeded snapshots of both kinds: noise mixed with edge values, and with copies so that operands can be equal. */
    static byte[] pool() {
        Random random = new Random(1);
        ByteBuffer pool = ByteBuffer.allocate(VECTOR.poolOffset() + VECTOR.bytes * VECTOR.count)
                .order(ByteOrder.LITTLE_ENDIAN);
        while (pool.hasRemaining()) {
            int back = (pool.position() < VECTOR.poolOffset() ? Long.BYTES : 256) * (1 + random.nextInt(3));
            boolean repeats = pool.position() >= back && random.nextInt(6) == 0;
            pool.putLong(repeats ? pool.getLong(pool.position() - back) : doubleWord(random));
        }
        return pool.array();
    }

    private static long doubleWord(Random random) {
        long sign = random.nextLong() & Long.MIN_VALUE;
        return switch (random.nextInt(10)) {
            case 0 -> sign ^ (Double.doubleToLongBits(DOUBLES[random.nextInt(DOUBLES.length)]) + nudge(random));
            case 1 -> random.nextLong() >> random.nextInt(64);
            case 2 -> sign | ((1010L + random.nextInt(80)) << 52 | random.nextLong() >>> 12) >> 40 << 40;
            case 3 -> Integer.toUnsignedLong(word(random)) * 0x1_0000_0001L;
            default -> (long) word(random) << 32 | Integer.toUnsignedLong(word(random));
        };
    }

    private static int word(Random random) {
        int sign = random.nextInt() & Integer.MIN_VALUE;
        return switch (random.nextInt(9)) {
            case 0, 1 -> WORDS[random.nextInt(WORDS.length)];
            case 2 -> sign ^ (Float.floatToIntBits(FLOATS[random.nextInt(FLOATS.length)]) + nudge(random));
            case 3 -> HALVES[random.nextInt(HALVES.length)] << 16 | (HALVES[random.nextInt(HALVES.length)] & 0xffff);
            case 4 -> random.nextInt() >> random.nextInt(32);
            case 5 -> sign | (((110 + random.nextInt(50)) << 23 | random.nextInt() >>> 9) & -1 << random.nextInt(24));
            default -> random.nextInt();
        };
    }

    /** Moves a float to a neighbour half of the time; above an infinity lies a signalling NaN. */
    private static int nudge(Random random) {
        return random.nextBoolean() ? 0 : random.nextBoolean() ? 1 : -1;
    }

    /** The register or memory at an offset. */
    static String describe(int offset) {
        if (offset >= VECTOR_WINDOW || (offset >= SCALAR_WINDOW && offset < V0)) {
            return "memory at window+" + (offset - (offset < V0 ? SCALAR_WINDOW : VECTOR_WINDOW));
        } else if (offset >= V0) {
            return (offset >= Q0 ? "q0-q3" : "v" + (offset - V0) / 128) + " at byte " + offset % 128;
        }
        String[] words = {"r24 (1 if not taken)", "m1", "r30", "r31", "r29", "p3:0", "usr", "m0"};
        return offset < R24 ? "r" + offset / 4 : words[(offset - R24) / 4];
    }
}
