package hvx.sim.verify;

import java.util.Arrays;
import java.util.SplittableRandom;

/** What the endless memory of a trial holds. */
enum Fill {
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

    void fill(long seed, byte[] bytes) {
        SplittableRandom random = new SplittableRandom(seed);
        random.nextBytes(bytes);
        switch (this) {
            case RANDOM -> {}
            case PATCHY -> patch(random, bytes);
            case ZEROES -> Arrays.fill(bytes, (byte) 0);
            case ONES -> Arrays.fill(bytes, (byte) -1);
            case SMALL -> {
                for (int index = 0; index < bytes.length; index++) {
                    bytes[index] &= 3;
                }
            }
            case MODERATE -> {
                for (int index = 0; index < bytes.length; index++) {
                    bytes[index] = (byte) ((bytes[index] & 0x83) + 0x3d);
                }
            }
        }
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
