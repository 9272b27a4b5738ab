package hvx.sim.semantics;

import static hvx.sim.semantics.Lane.H;
import static hvx.sim.semantics.Lane.UB;
import static hvx.sim.semantics.Lane.W;
import static hvx.sim.semantics.ScalarMultiplies.HALF;

/** Scalar SIMD multiplies and dot products. Each product is shifted left by {@code scale}. */
final class ScalarLaneMultiplies {
    private ScalarLaneMultiplies() {}

    /** Adds to each word of {@code x}, saturating. */
    static long addToWords(Status status, long x, long high, long low) {
        return Packed.pair(status.saturate(W, W.of(x, 1) + high), status.saturate(W, W.of(x, 0) + low));
    }

    /** Rounds two values to the upper halves of words, saturating, and packs those. */
    static int roundToHalves(Status status, long high, long low) {
        return Packed.narrow(H, true, addToWords(status, W.splat(HALF), high, low));
    }

    private static long product(Lane right, int scale, long s, long t, int i) {
        return (H.of(s, i) * right.of(t, i)) << scale;
    }

    @Semantics("M2_vmac2{s=h|su=uh}_s{0|1}")
    static long accumulateHalves(Lane right, int scale, Status status, long x, int s, int t) {
        return addToWords(status, x, product(right, scale, s, t, 1), product(right, scale, s, t, 0));
    }

    @Semantics("M2_vmpy2{s=h|su=uh}_s{0|1}")
    static long halves(Lane right, int scale, Status status, int s, int t) {
        return accumulateHalves(right, scale, status, 0, s, t);
    }

    @Semantics("M2_vmpy2s_s{0|1}pack")
    static int halvesRounding(int scale, Status status, int s, int t) {
        return roundToHalves(status, product(H, scale, s, t, 1), product(H, scale, s, t, 0));
    }

    @Semantics("M2_vmac2")
    static long accumulateHalvesWrapping(long x, int s, int t) {
        return Packed.add(W, x, Packed.pair(product(H, 0, s, t, 1), product(H, 0, s, t, 0)));
    }

    @Semantics("M2_vmac2es_s{0|1}")
    static long accumulateEvenHalves(int scale, Status status, long x, long s, long t) {
        return addToWords(status, x, product(H, scale, s, t, 2), product(H, scale, s, t, 0));
    }

    @Semantics("M2_vmpy2es_s{0|1}")
    static long evenHalves(int scale, Status status, long s, long t) {
        return accumulateEvenHalves(scale, status, 0, s, t);
    }

    @Semantics("M2_vmac2es")
    static long accumulateEvenHalvesWrapping(long x, long s, long t) {
        return accumulateHalvesWrapping(x, Packed.narrow(H, false, s), Packed.narrow(H, false, t));
    }

    private static long dot(int scale, long s, long t, int word) {
        return product(H, scale, s, t, 2 * word) + product(H, scale, s, t, 2 * word + 1);
    }

    @Semantics("M2_vdmacs_s{0|1}")
    static long accumulateDots(int scale, Status status, long x, long s, long t) {
        return addToWords(status, x, dot(scale, s, t, 1), dot(scale, s, t, 0));
    }

    @Semantics("M2_vdmpys_s{0|1}")
    static long dots(int scale, Status status, long s, long t) {
        return accumulateDots(scale, status, 0, s, t);
    }

    @Semantics("M2_vdmpyrs_s{0|1}")
    static int dotsRounding(int scale, Status status, long s, long t) {
        return roundToHalves(status, dot(scale, s, t, 1), dot(scale, s, t, 0));
    }

    @Semantics("M2_vrmpy_s0")
    static long dotOfFour(long s, long t) {
        return dot(0, s, t, 0) + dot(0, s, t, 1);
    }

    @Semantics("M2_vrmac_s0")
    static long accumulateDotOfFour(long x, long s, long t) {
        return x + dotOfFour(s, t);
    }

    @Semantics("M2_mmac{=h|u=uh}{l=0|h=1}s_{|r}s{0|1}")
    static long accumulateWordsByHalves(
            Lane half, int which, boolean round, int scale, Status status, long x, long s, long t) {
        long high = ((W.of(s, 1) * half.of(t, 2 + which)) << scale) + (round ? HALF : 0);
        long low = ((W.of(s, 0) * half.of(t, which)) << scale) + (round ? HALF : 0);
        return addToWords(status, x, high >> 16, low >> 16);
    }

    @Semantics("M2_mmpy{=h|u=uh}{l=0|h=1}_{|r}s{0|1}")
    static long wordsByHalves(Lane half, int which, boolean round, int scale, Status status, long s, long t) {
        return accumulateWordsByHalves(half, which, round, scale, status, 0, s, t);
    }

    @Semantics("M4_vrmpy{e=0|o=1}h_s{0|1}")
    static long dotOfWordsAndHalves(int which, int scale, long s, long t) {
        return (W.of(s, 0) * H.of(t, which) + W.of(s, 1) * H.of(t, 2 + which)) << scale;
    }

    @Semantics("M4_vrmpy{e=0|o=1}h_acc_s{0|1}")
    static long accumulateDotOfWordsAndHalves(int which, int scale, long x, long s, long t) {
        return x + dotOfWordsAndHalves(which, scale, s, t);
    }

    @Semantics("M5_vmpyb{s=b|u=ub}u")
    static long bytes(Lane left, int s, int t) {
        long d = 0;
        for (int i = 0; i < H.perLong; i++) {
            d |= H.at(i, left.of(s, i) * UB.of(t, i));
        }
        return d;
    }

    @Semantics("M5_vmacb{s=b|u=ub}u")
    static long accumulateBytes(Lane left, long x, int s, int t) {
        return Packed.add(H, x, bytes(left, s, t));
    }

    @Semantics("M5_vdmacbsu")
    static long accumulateDotsOfTwoBytes(Status status, long x, long s, long t) {
        long d = 0;
        for (int i = 0; i < H.perLong; i++) {
            long dot = Lane.B.of(s, 2 * i) * UB.of(t, 2 * i) + Lane.B.of(s, 2 * i + 1) * UB.of(t, 2 * i + 1);
            d |= H.at(i, status.saturate(H, H.of(x, i) + dot));
        }
        return d;
    }

    @Semantics("M5_vdmpybsu")
    static long dotsOfTwoBytes(Status status, long s, long t) {
        return accumulateDotsOfTwoBytes(status, 0, s, t);
    }

    @Semantics("M5_vrmpyb{s=b|u=ub}u")
    static long dotsOfFourBytes(Lane left, long s, long t) {
        return Packed.pair(
                VectorReductions.dotOfBytes(left, UB, (int) (s >> 32), (int) (t >> 32)),
                VectorReductions.dotOfBytes(left, UB, (int) s, (int) t));
    }

    @Semantics("M5_vrmacb{s=b|u=ub}u")
    static long accumulateDotsOfFourBytes(Lane left, long x, long s, long t) {
        return Packed.add(W, x, dotsOfFourBytes(left, s, t));
    }
}
