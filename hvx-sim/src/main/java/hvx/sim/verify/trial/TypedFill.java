package hvx.sim.verify.trial;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.SplittableRandom;
import java.util.function.LongSupplier;
import java.util.stream.LongStream;

/** Ways to fill memory with values of the type that the function reads from it. */
enum TypedFill {
    /** So few values that each pair and triple of them meets in some lane. */
    EXTREMES,
    CORNERS,
    /** One value all through a buffer, or two or three, so that sums overflow and neighbours are equal. */
    FEW,
    ANY_SIZE,
    MODERATE,
    /** Moderate values or noise, with a corner now and then: a sentinel after a long run. */
    SPRINKLED;

    private static final int PALETTE = 256;
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    /** As {@link Distribution.Bytes#fill} says. */
    void fill(CornerValues corners, long bufferSeed, long seed, byte[] bytes, int skipped) {
        SplittableRandom random = new SplittableRandom(seed);
        int size = corners.lane.bytes();
        spread(
                palette(corners, new SplittableRandom(bufferSeed), random, bytes.length / size + 1),
                size,
                random,
                bytes,
                skipped);
    }

    /** Fills them in the same way with one value. */
    static void repeat(CornerValues corners, int corner, byte[] bytes, int skipped) {
        long[] all = corners.all();
        spread(new long[] {all[corner % all.length]}, corners.lane.bytes(), new SplittableRandom(0), bytes, skipped);
    }

    private static void spread(long[] palette, int size, SplittableRandom random, byte[] bytes, int skipped) {
        // Each lane is written as a whole word, whose excess the next one covers.
        byte[] whole = new byte[bytes.length + 2 * Long.BYTES];
        long indices = 0;
        for (int lane = 0; lane * size < bytes.length + skipped; lane++) {
            indices = lane % Long.BYTES == 0 ? random.nextLong() : indices >>> Byte.SIZE;
            LONGS.set(whole, lane * size, palette[((int) indices & 0xff) * palette.length / PALETTE]);
        }
        System.arraycopy(whole, skipped, bytes, 0, bytes.length);
    }

    private long[] palette(CornerValues corners, SplittableRandom shared, SplittableRandom random, int lanes) {
        LongSupplier source =
                switch (this) {
                    case EXTREMES -> () -> corners.extreme(random);
                    case CORNERS -> () -> corners.any(random);
                    case FEW -> () -> shared.nextBoolean() ? corners.extreme(shared) : corners.any(shared);
                    case ANY_SIZE -> () -> corners.ofAnySize(random);
                    case MODERATE -> () -> corners.moderate(random);
                    case SPRINKLED -> () -> random.nextInt(64) == 0 ? corners.any(random) : ordinary(corners, random);
                };
        int size = this == FEW ? Math.max(1, shared.nextInt(4)) : Math.min(PALETTE, 4 * lanes);
        return LongStream.generate(source).limit(size).toArray();
    }

    private static long ordinary(CornerValues corners, SplittableRandom random) {
        return corners.lane.isFloat() ? corners.moderate(random) : random.nextLong();
    }
}
