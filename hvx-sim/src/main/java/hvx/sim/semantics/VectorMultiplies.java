package hvx.sim.semantics;

/** HVX multiplies with one product for each result. The lanes of a scalar factor repeat along the vector. */
final class VectorMultiplies {
    private VectorMultiplies() {}

    /** Even products go to the lower vector and odd ones to the upper. */
    @Semantics({
        "V6_vmpybv(b,b)",
        "V6_vmpyubv(ub,ub)",
        "V6_vmpybusv(ub,b)",
        "V6_vmpyhv(h,h)",
        "V6_vmpyuhv(uh,uh)",
        "V6_vmpyhus(h,uh)"
    })
    static void widening(Lane left, Lane right, VectorPair d, Vector u, Vector v) {
        if (left.bits == Byte.SIZE) {
            byteProducts(left, right, 0, d.lo(), u, v);
            byteProducts(left, right, 1, d.hi(), u, v);
        } else {
            halfProducts(left, right, 0, d.lo(), u, v);
            halfProducts(left, right, 1, d.hi(), u, v);
        }
    }

    private static void byteProducts(Lane left, Lane right, int odd, Vector d, Vector u, Vector v) {
        for (int i = 0; i < d.words(); i++) {
            int a = u.word(i);
            int b = v.word(i);
            int lower = left.byteOf(a, odd) * right.byteOf(b, odd);
            int upper = left.byteOf(a, 2 + odd) * right.byteOf(b, 2 + odd);
            d.setWord(i, upper << 16 | (lower & 0xffff));
        }
    }

    private static void halfProducts(Lane left, Lane right, int odd, Vector d, Vector u, Vector v) {
        for (int i = 0; i < d.words(); i++) {
            d.setWord(i, left.halfOf(u.word(i), odd) * right.halfOf(v.word(i), odd));
        }
    }

    @Semantics({
        "V6_vmpybv_acc(b,b)",
        "V6_vmpyubv_acc(ub,ub)",
        "V6_vmpybusv_acc(ub,b)",
        "V6_vmpyhv_acc(h,h)",
        "V6_vmpyuhv_acc(uh,uh)",
        "V6_vmpyhus_acc(h,uh)"
    })
    static void accumulateWidening(Lane left, Lane right, VectorPair d, VectorPair x, Vector u, Vector v) {
        widening(left, right, d, u, v);
        VectorArithmetic.addPairs(left.wider(), d, d, x);
    }

    @Semantics({"V6_vmpyub(ub,ub)", "V6_vmpybus(ub,b)", "V6_vmpyh(h,h)", "V6_vmpyuh(uh,uh)"})
    static void wideningByScalar(Lane left, Lane right, VectorPair d, Vector u, int t) {
        // The upper result is written last, so until then it can hold the factors.
        VectorLogic.splat(Lane.W, d.hi(), t);
        widening(left, right, d, u, d.hi());
    }

    @Semantics({"V6_vmpyub_acc(ub,ub)", "V6_vmpybus_acc(ub,b)", "V6_vmpyh_acc(h,h)", "V6_vmpyuh_acc(uh,uh)"})
    static void accumulateWideningByScalar(Lane left, Lane right, VectorPair d, VectorPair x, Vector u, int t) {
        wideningByScalar(left, right, d, u, t);
        VectorArithmetic.addPairs(left.wider(), d, d, x);
    }

    @Semantics("V6_vmpyhsat_acc")
    static void accumulateHalvesSaturating(VectorPair d, VectorPair x, Vector u, int t) {
        wideningByScalar(Lane.H, Lane.H, d, u, t);
        VectorArithmetic.addPairsSaturating(Lane.W, d, d, x);
    }

    @Semantics("V6_vmpyhvsrs(true)")
    static void fractional(boolean round, Vector d, Vector u, Vector v) {
        int half = round ? 1 << 14 : 0;
        for (int i = 0; i < d.halves(); i++) {
            d.setHalf(i, Math.min((u.half(i) * v.half(i) + half) >> 15, Short.MAX_VALUE));
        }
    }

    @Semantics("V6_vmpyhs{|r}s")
    static void fractionalByScalar(boolean round, Vector d, Vector u, int t) {
        VectorLogic.splat(Lane.W, d, t);
        fractional(round, d, u, d);
    }

    @Semantics("V6_vmpyuhvs")
    static void upperHalves(Vector d, Vector u, Vector v) {
        for (int i = 0; i < d.halves(); i++) {
            d.setHalf(i, (u.unsignedHalf(i) * v.unsignedHalf(i)) >>> 16);
        }
    }

    @Semantics("V6_vmpyih")
    static void lowerHalves(Vector d, Vector u, Vector v) {
        for (int i = 0; i < d.halves(); i++) {
            d.setHalf(i, u.half(i) * v.half(i));
        }
    }

    @Semantics("V6_vmpyih_acc")
    static void accumulateLowerHalves(Vector d, Vector x, Vector u, Vector v) {
        lowerHalves(d, u, v);
        VectorArithmetic.add(Lane.H, d, d, x);
    }

    @Semantics({"V6_vmpyi{h}{b}", "V6_vmpyi{w}{b|ub|h}"})
    static void wrappingByScalar(Lane left, Lane right, Vector d, Vector u, int t) {
        long factors = Lane.W.splat(t);
        for (int i = 0; i < left.count(d); i++) {
            left.set(d, i, left.get(u, i) * right.of(factors, i));
        }
    }

    @Semantics({"V6_vmpyi{h}{b}_acc", "V6_vmpyi{w}{b|ub|h}_acc"})
    static void accumulateWrappingByScalar(Lane left, Lane right, Vector d, Vector x, Vector u, int t) {
        wrappingByScalar(left, right, d, u, t);
        VectorArithmetic.add(left, d, d, x);
    }

    @Semantics({"V6_vmpyi{e=0}w{uh}", "V6_vmpyi{o=1}w{h}"})
    static void wordsByHalves(int which, Lane half, Vector d, Vector u, Vector v) {
        for (int i = 0; i < d.words(); i++) {
            d.setWord(i, u.word(i) * (int) half.get(v, 2 * i + which));
        }
    }

    @Semantics("V6_vmpyiew{h|uh}_acc")
    static void accumulateWordsByEvenHalves(Lane half, Vector d, Vector x, Vector u, Vector v) {
        wordsByHalves(0, half, d, u, v);
        VectorArithmetic.add(Lane.W, d, d, x);
    }

    @Semantics("V6_vmpyieoh")
    static void evenByOddHalves(Vector d, Vector u, Vector v) {
        for (int i = 0; i < d.words(); i++) {
            d.setWord(i, (u.half(2 * i) * v.half(2 * i + 1)) << 16);
        }
    }

    @Semantics("V6_vmpyuhe")
    static void evenHalvesByScalar(Vector d, Vector u, int t) {
        for (int i = 0; i < d.words(); i++) {
            d.setWord(i, u.unsignedHalf(2 * i) * (t & 0xffff));
        }
    }

    @Semantics("V6_vmpyuhe_acc")
    static void accumulateEvenHalvesByScalar(Vector d, Vector x, Vector u, int t) {
        evenHalvesByScalar(d, u, t);
        VectorArithmetic.add(Lane.W, d, d, x);
    }

    /** The first step of a fractional product of words; {@link #finishFractionalWords} is the second. */
    @Semantics("V6_vmpyewuh")
    static void startFractionalWords(Vector d, Vector u, Vector v) {
        for (int i = 0; i < d.words(); i++) {
            d.setWord(i, (int) (((long) u.word(i) * v.unsignedHalf(2 * i)) >> 16));
        }
    }

    @Semantics("V6_vmpyowh{|_rnd}_sacc")
    static void finishFractionalWords(boolean round, Vector d, Vector x, Vector u, Vector v) {
        int half = round ? 1 << 14 : 0;
        for (int i = 0; i < d.words(); i++) {
            d.setWord(i, (int) Lane.W.saturate(((long) u.word(i) * v.half(2 * i + 1) + x.word(i) + half) >> 15));
        }
    }

    @Semantics("V6_vmpyowh{|_rnd}")
    static void fractionalWordsByOddHalves(boolean round, Vector d, Vector u, Vector v) {
        VectorLogic.zero(d);
        finishFractionalWords(round, d, d, u, v);
    }

    /** The first step of a 64-bit product of words; {@link #finishLongProduct} is the second. */
    @Semantics("V6_vmpyewuh_64")
    static void startLongProduct(VectorPair d, Vector u, Vector v) {
        for (int i = 0; i < u.words(); i++) {
            long product = (long) u.word(i) * v.unsignedHalf(2 * i);
            d.hi().setWord(i, (int) (product >> 16));
            d.lo().setWord(i, (int) (product << 16));
        }
    }

    @Semantics("V6_vmpyowh_64_acc")
    static void finishLongProduct(VectorPair d, VectorPair x, Vector u, Vector v) {
        for (int i = 0; i < u.words(); i++) {
            long product = (long) u.word(i) * v.half(2 * i + 1) + x.hi().word(i);
            d.hi().setWord(i, (int) (product >> 16));
            d.lo().setWord(i, (int) (product << 16) | x.lo().word(i) >>> 16);
        }
    }
}
