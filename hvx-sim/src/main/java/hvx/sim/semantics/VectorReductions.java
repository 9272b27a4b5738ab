package hvx.sim.semantics;

/**
 * HVX dot products and filters: several products, or differences, for each result. In the sliding forms a pair holds a
 * window: each lane of the upper vector continues the same lane of the lower one.
 */
final class VectorReductions {
    private VectorReductions() {}

    @Semantics({"V6_vrmpybv(b,b)", "V6_vrmpyubv(ub,ub)", "V6_vrmpybusv(ub,b)"})
    static void dotOfFour(Lane left, Lane right, Vector d, Vector u, Vector v) {
        for (int i = 0; i < d.words(); i++) {
            d.setWord(i, dotOfBytes(left, right, u.word(i), v.word(i)));
        }
    }

    static int dotOfBytes(Lane left, Lane right, int a, int b) {
        return left.byteOf(a, 0) * right.byteOf(b, 0)
                + left.byteOf(a, 1) * right.byteOf(b, 1)
                + left.byteOf(a, 2) * right.byteOf(b, 2)
                + left.byteOf(a, 3) * right.byteOf(b, 3);
    }

    @Semantics({"V6_vrmpybv_acc(b,b)", "V6_vrmpyubv_acc(ub,ub)", "V6_vrmpybusv_acc(ub,b)"})
    static void accumulateDotOfFour(Lane left, Lane right, Vector d, Vector x, Vector u, Vector v) {
        dotOfFour(left, right, d, u, v);
        VectorArithmetic.add(Lane.W, d, d, x);
    }

    @Semantics("V6_vrmpy{ub|bus=b}")
    static void dotOfFourByScalar(Lane right, Vector d, Vector u, int t) {
        for (int i = 0; i < d.words(); i++) {
            d.setWord(i, dotOfBytes(Lane.UB, right, u.word(i), t));
        }
    }

    @Semantics("V6_vrmpy{ub|bus=b}_acc")
    static void accumulateDotOfFourByScalar(Lane right, Vector d, Vector x, Vector u, int t) {
        dotOfFourByScalar(right, d, u, t);
        VectorArithmetic.add(Lane.W, d, d, x);
    }

    /** Two dot products of each word: with the low word of {@code t}, and with the high. */
    @Semantics("V6_vrmpy{ub|bub=b}_rtt")
    static void dotsOfFourByPair(Lane left, VectorPair d, Vector u, long t) {
        for (int i = 0; i < u.words(); i++) {
            d.lo().setWord(i, dotOfBytes(left, Lane.UB, u.word(i), (int) t));
            d.hi().setWord(i, dotOfBytes(left, Lane.UB, u.word(i), (int) (t >> 32)));
        }
    }

    @Semantics("V6_vrmpy{ub|bub=b}_rtt_acc")
    static void accumulateDotsOfFourByPair(Lane left, VectorPair d, VectorPair x, Vector u, long t) {
        dotsOfFourByPair(left, d, u, t);
        VectorArithmetic.addPairs(Lane.W, d, d, x);
    }

    @Semantics("V6_vrmpy{ub|bus=b}i")
    static void slidingDotOfFour(Lane right, VectorPair d, VectorPair u, int t, int start) {
        for (int i = 0; i < d.lo().words(); i++) {
            d.lo().setWord(i, dotOfBytes(Lane.UB, right, window(u, i, start & 1), t));
            d.hi().setWord(i, dotOfBytes(Lane.UB, right, window(u, i, (start & 1) + 2), t));
        }
    }

    @Semantics("V6_vrmpy{ub|bus=b}i_acc")
    static void accumulateSlidingDotOfFour(Lane right, VectorPair d, VectorPair x, VectorPair u, int t, int start) {
        slidingDotOfFour(right, d, u, t, start);
        VectorArithmetic.addPairs(Lane.W, d, d, x);
    }

    /** Four bytes of the eight that word {@code i} of a pair holds. */
    private static int window(VectorPair u, int i, int firstByte) {
        return (int) (Packed.pair(u.hi().word(i), u.lo().word(i)) >> (Byte.SIZE * firstByte));
    }

    @Semantics("V6_vrsadubi")
    static void slidingByteDistance(VectorPair d, VectorPair u, int t, int start) {
        for (int i = 0; i < d.lo().words(); i++) {
            d.lo().setWord(i, distance(Lane.UB, window(u, i, start & 1), t));
            d.hi().setWord(i, distance(Lane.UB, window(u, i, (start & 1) + 2), t));
        }
    }

    @Semantics("V6_vrsadubi_acc")
    static void accumulateSlidingByteDistance(VectorPair d, VectorPair x, VectorPair u, int t, int start) {
        slidingByteDistance(d, u, t, start);
        VectorArithmetic.addPairs(Lane.W, d, d, x);
    }

    @Semantics("V6_vdsaduh")
    static void slidingHalfDistance(VectorPair d, VectorPair u, int t) {
        for (int i = 0; i < d.lo().words(); i++) {
            d.lo().setWord(i, distance(Lane.UH, window(u, i, 0), t));
            d.hi().setWord(i, distance(Lane.UH, window(u, i, 2), t));
        }
    }

    @Semantics("V6_vdsaduh_acc")
    static void accumulateSlidingHalfDistance(VectorPair d, VectorPair x, VectorPair u, int t) {
        slidingHalfDistance(d, u, t);
        VectorArithmetic.addPairs(Lane.W, d, d, x);
    }

    /** The sum of the absolute differences between the lanes of two words. */
    static int distance(Lane lane, int a, int b) {
        long sum = 0;
        for (int k = 0; k < lane.perLong / 2; k++) {
            sum += Math.abs(lane.of(a, k) - lane.of(b, k));
        }
        return (int) sum;
    }

    @Semantics("V6_vdmpy{bus=ub|hb=h}")
    static void dotOfTwo(Lane lane, Vector d, Vector u, int t) {
        twoTaps(lane, d, u, 0, u, 1, t);
    }

    @Semantics("V6_vdmpy{bus=ub|hb=h}_acc")
    static void accumulateDotOfTwo(Lane lane, Vector d, Vector x, Vector u, int t) {
        dotOfTwo(lane, d, u, t);
        VectorArithmetic.add(lane.wider(), d, d, x);
    }

    @Semantics("V6_vdmpy{bus=ub|hb=h}_dv")
    static void slidingDotOfTwo(Lane lane, VectorPair d, VectorPair u, int t) {
        twoTaps(lane, d.lo(), u.lo(), 0, u.lo(), 1, t);
        twoTaps(lane, d.hi(), u.lo(), 1, u.hi(), 0, t);
    }

    private static void twoTaps(Lane lane, Vector d, Vector first, int firstAt, Vector second, int secondAt, int t) {
        Lane wide = lane.wider();
        long taps = Lane.W.splat(t);
        for (int i = 0; i < wide.count(d); i++) {
            long sum = lane.get(first, 2 * i + firstAt) * Lane.B.of(taps, 2 * i)
                    + lane.get(second, 2 * i + secondAt) * Lane.B.of(taps, 2 * i + 1);
            wide.set(d, i, sum);
        }
    }

    @Semantics("V6_vdmpy{bus=ub|hb=h}_dv_acc")
    static void accumulateSlidingDotOfTwo(Lane lane, VectorPair d, VectorPair x, VectorPair u, int t) {
        slidingDotOfTwo(lane, d, u, t);
        VectorArithmetic.addPairs(lane.wider(), d, d, x);
    }

    /** A filter of three taps, of which the last is one. */
    @Semantics("V6_vtmpy{b|bus=ub|hb=h}")
    static void threeTaps(Lane lane, VectorPair d, VectorPair u, int t) {
        slidingDotOfTwo(lane, d, u, t);
        addEvenLanes(lane, d.lo(), u.hi(), 0);
        addEvenLanes(lane, d.hi(), u.hi(), lane.bits);
    }

    private static void addEvenLanes(Lane lane, Vector sums, Vector u, int shift) {
        for (int i = 0; i < sums.doubleWords(); i++) {
            long addends = Packed.extendEven(lane, u.doubleWord(i) >>> shift);
            sums.setDoubleWord(i, Packed.add(lane.wider(), sums.doubleWord(i), addends));
        }
    }

    @Semantics("V6_vtmpy{b|bus=ub|hb=h}_acc")
    static void accumulateThreeTaps(Lane lane, VectorPair d, VectorPair x, VectorPair u, int t) {
        threeTaps(lane, d, u, t);
        VectorArithmetic.addPairs(lane.wider(), d, d, x);
    }

    @Semantics("V6_vdmpyhvsat_acc")
    static void accumulateDotOfHalves(Vector d, Vector x, Vector u, Vector v) {
        for (int i = 0; i < d.words(); i++) {
            d.setWord(i, saturatingDot(Lane.H, x.word(i), u.word(i), v.word(i)));
        }
    }

    @Semantics("V6_vdmpyhvsat")
    static void dotOfHalves(Vector d, Vector u, Vector v) {
        VectorLogic.zero(d);
        accumulateDotOfHalves(d, d, u, v);
    }

    @Semantics("V6_vdmpyh{=h|su=uh}sat_acc")
    static void accumulateDotOfHalvesByScalar(Lane right, Vector d, Vector x, Vector u, int t) {
        for (int i = 0; i < d.words(); i++) {
            d.setWord(i, saturatingDot(right, x.word(i), u.word(i), t));
        }
    }

    @Semantics("V6_vdmpyh{=h|su=uh}sat")
    static void dotOfHalvesByScalar(Lane right, Vector d, Vector u, int t) {
        VectorLogic.zero(d);
        accumulateDotOfHalvesByScalar(right, d, d, u, t);
    }

    @Semantics("V6_vdmpyh{=h|su=uh}isat_acc")
    static void accumulateStraddlingDot(Lane right, Vector d, Vector x, VectorPair u, int t) {
        for (int i = 0; i < d.words(); i++) {
            d.setWord(i, saturatingDot(right, x.word(i), window(u, i, 2), t));
        }
    }

    @Semantics("V6_vdmpyh{=h|su=uh}isat")
    static void straddlingDot(Lane right, Vector d, VectorPair u, int t) {
        VectorLogic.zero(d);
        accumulateStraddlingDot(right, d, d, u, t);
    }

    private static int saturatingDot(Lane right, int sum, int a, int b) {
        return (int) Lane.W.saturate(sum + Lane.H.of(a, 0) * right.of(b, 0) + Lane.H.of(a, 1) * right.of(b, 1));
    }

    /** Weighs the two vectors of a pair: even lanes by the scalar's low two bytes, odd lanes by the high two. */
    @Semantics({"V6_vmpabus(ub,b)", "V6_vmpabuu(ub,ub)", "V6_vmpahb(h,b)", "V6_vmpauhb(uh,b)"})
    static void weightedSum(Lane left, Lane right, VectorPair d, VectorPair u, int t) {
        Lane wide = left.wider();
        for (int odd = 0; odd < 2; odd++) {
            Vector sums = d.holding(odd);
            long lower = right.of(t, 2 * odd);
            long upper = right.of(t, 2 * odd + 1);
            for (int i = 0; i < wide.count(sums); i++) {
                wide.set(sums, i, left.get(u.lo(), 2 * i + odd) * lower + left.get(u.hi(), 2 * i + odd) * upper);
            }
        }
    }

    @Semantics({"V6_vmpabus_acc(ub,b)", "V6_vmpabuu_acc(ub,ub)", "V6_vmpahb_acc(h,b)", "V6_vmpauhb_acc(uh,b)"})
    static void accumulateWeightedSum(Lane left, Lane right, VectorPair d, VectorPair x, VectorPair u, int t) {
        weightedSum(left, right, d, u, t);
        VectorArithmetic.addPairs(left.wider(), d, d, x);
    }

    @Semantics("V6_vmpabu{s=b|u=ub}v")
    static void weightedSumByLanes(Lane right, VectorPair d, VectorPair u, VectorPair v) {
        for (int i = 0; i < u.lo().bytes(); i++) {
            long sum = u.lo().unsignedByte(i) * right.get(v.lo(), i) + u.hi().unsignedByte(i) * right.get(v.hi(), i);
            d.holding(i).setHalf(i >> 1, (int) sum);
        }
    }

    /**
     * Two rows of a 3 by 3 filter on tiles of 2 by 2 bytes. The two tiles of {@code u} make two lines of four pixels.
     * The phase chooses which three pixels of each line count, and which result takes both lines.
     */
    @Semantics("V6_v6mpy{h=false|v=true}ubs10")
    static void tileFilter(boolean vertical, VectorPair d, VectorPair u, VectorPair taps, int phase) {
        for (int i = 0; i < d.lo().words(); i++) {
            long tiles = Packed.pair(u.hi().word(i), u.lo().word(i));
            int first = tileLine(vertical, tiles, 0, phase);
            int second = tileLine(vertical, tiles, 1, phase);
            int lowerTaps = taps.lo().word(i);
            int upperTaps = taps.hi().word(i);
            int both = tenBitDot(first, lowerTaps) + tenBitDot(second, upperTaps);
            boolean odd = (phase & 1) != 0;
            d.lo().setWord(i, odd ? both : tenBitDot(first, upperTaps));
            d.hi().setWord(i, odd ? tenBitDot(second, lowerTaps) : both);
        }
    }

    @Semantics("V6_v6mpy{h=false|v=true}ubs10_vxx")
    static void accumulateTileFilter(
            boolean vertical, VectorPair d, VectorPair x, VectorPair u, VectorPair taps, int phase) {
        tileFilter(vertical, d, u, taps, phase);
        VectorArithmetic.addPairs(Lane.W, d, d, x);
    }

    /** Three pixels of a line, in the order of the taps. */
    private static int tileLine(boolean vertical, long tiles, int line, int phase) {
        int start = (phase & 2) == 0 ? 1 : 0;
        long pixels = 0;
        for (int tap = 0; tap < 3; tap++) {
            int position = start + (vertical ? tap : 2 - tap);
            int index = vertical ? 4 * (position >> 1) + 2 * line + (position & 1) : 2 * position + line;
            pixels |= Lane.UB.at(tap, Lane.UB.of(tiles, index));
        }
        return (int) pixels;
    }

    /** The fourth byte of {@code taps} holds the top two bits of each of the other three. */
    private static int tenBitDot(int pixels, int taps) {
        long sum = 0;
        for (int k = 0; k < 3; k++) {
            sum += Lane.UB.of(pixels, k) * ((long) (taps << (6 - 2 * k) >> 30) << 8 | Lane.UB.of(taps, k));
        }
        return (int) sum;
    }
}
