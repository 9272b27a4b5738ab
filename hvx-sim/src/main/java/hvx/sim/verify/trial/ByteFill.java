package hvx.sim.verify.trial;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.SplittableRandom;

/** What the endless memory of a trial holds. */
public enum ByteFill {
    RANDOM,
    /** Stretches of zeroes, of ones and of noise, so that masks made from the data are empty, full and mixed. */
    PATCHY,
    ZEROES,
    ONES,
    /** Bytes from 0 to 3, which often compare equal. */
    SMALL,
    /** Bytes that make a float of moderate size at any address and of any width. */
    MODERATE;

    private static final int LONGEST_STRETCH = 600;
    private static final long EACH_BYTE = 0x0101010101010101L;
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    public void fill(long seed, byte[] bytes) {
        SplittableRandom random = new SplittableRandom(seed);
        int whole = bytes.length & -Long.BYTES;
        for (int index = 0; index < whole; index += Long.BYTES) {
            LONGS.set(bytes, index, word(random));
        }
        for (int index = whole; index < bytes.length; index++) {
            bytes[index] = (byte) word(random);
        }
        if (this == PATCHY) {
            patch(random, bytes);
        }
    }

    private long word(SplittableRandom random) {
        return switch (this) {
            case RANDOM, PATCHY -> random.nextLong();
            case ZEROES -> 0;
            case ONES -> -1;
            case SMALL -> random.nextLong() & 3 * EACH_BYTE;
            case MODERATE -> (random.nextLong() & 0x8383838383838383L) + 0x3d * EACH_BYTE;
        };
    }

    private static void patch(SplittableRandom random, byte[] bytes) {
        int start = 0;
        while (start < bytes.length) {
            int end = Math.min(bytes.length, start + 1 + random.nextInt(LONGEST_STRETCH));
            int kind = random.nextInt(3);
            if (kind < 2) {
                Arrays.fill(bytes, start, end, (byte) -kind);
            }
            start = end;
        }
    }
}
