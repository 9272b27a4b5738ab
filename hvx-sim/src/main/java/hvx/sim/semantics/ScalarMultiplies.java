package hvx.sim.semantics;

/**
 * Scalar multiplies with one result. In the families of halfword products the name gives the halves to take and a
 * {@code scale} of 0 or 1, by which the product is shifted left.
 */
final class ScalarMultiplies {
    /** Half of the unit that remains when 16 bits are dropped. */
    static final int HALF = 0x8000;

    private ScalarMultiplies() {}

    @Semantics({"M2_mpyi", "M2_mpyui", "M2_mpysmi", "M2_mpysip"})
    static int multiply(int s, int t) {
        return s * t;
    }

    @Semantics("M2_mpysin")
    static int multiplyNegated(int s, int t) {
        return -s * t;
    }

    @Semantics({
        "M2_{maci=add|mnaci=sub}",
        "M2_macsi{p=add|n=sub}",
        "M4_mpyri_{add}i",
        "M4_mpyri_{add}r",
        "M4_mpyri_{add}r_u2",
        "M4_mpyrr_{add}i",
        "M4_mpyrr_{add}r"
    })
    static int accumulate(Operator operator, int x, int s, int t) {
        return operator.apply(x, s * t);
    }

    @Semantics("M2_dpmpy{ss=w|uu=uw}_s0")
    static long widening(Lane lane, int s, int t) {
        return lane.of(s, 0) * lane.of(t, 0);
    }

    @Semantics("M2_dpmpy{ss=w|uu=uw}_{acc=add|nac=sub}_s0")
    static long accumulateWidening(Lane lane, Operator operator, long x, int s, int t) {
        return operator.apply(x, widening(lane, s, t));
    }

    @Semantics({"M2_mpy_up(w,w)", "M2_mpyu_up(uw,uw)", "M2_mpysu_up(w,uw)"})
    static int upper(Lane left, Lane right, int s, int t) {
        return (int) ((left.of(s, 0) * right.of(t, 0)) >> 32);
    }

    @Semantics("M2_dpmpyss_rnd_s0")
    static int upperRounding(int s, int t) {
        return (int) Shift.rightRounding((long) s * t, 32);
    }

    @Semantics("M2_mpy_up_s1{|_sat}")
    static int fractional(boolean saturate, Status status, int s, int t) {
        return finish(saturate, status, ((long) s * t) >> 31);
    }

    @Semantics("M4_{mac=add|nac=sub}_up_s1_sat")
    static int accumulateFractional(Operator operator, Status status, int x, int s, int t) {
        return status.saturate(Lane.W, operator.apply(x, ((long) s * t) >> 31));
    }

    @Semantics("M2_hmmpy{l=0|h=1}_{|r}s1")
    static int fractionalByHalf(int which, boolean round, Status status, int s, int t) {
        return status.saturate(Lane.W, (((s * Lane.H.of(t, which)) << 1) + (round ? HALF : 0)) >> 16);
    }

    @Semantics("M2_mpy{|_sat}{|_rnd}_{l=0|h=1}{l=0|h=1}_s{0|1}")
    static int halves(boolean saturate, boolean round, int first, int second, int scale, Status status, int s, int t) {
        return finish(saturate, status, halvesToPair(round, first, second, scale, s, t));
    }

    @Semantics("M2_mpy_{acc=add|nac=sub}{|_sat}_{l=0|h=1}{l=0|h=1}_s{0|1}")
    static int accumulateHalves(
            Operator operator, boolean saturate, int first, int second, int scale, Status status, int x, int s, int t) {
        return finish(saturate, status, accumulateHalvesInPair(Lane.H, operator, first, second, scale, x, s, t));
    }

    @Semantics("M2_mpyd{|_rnd}_{l=0|h=1}{l=0|h=1}_s{0|1}")
    static long halvesToPair(boolean round, int first, int second, int scale, int s, int t) {
        return accumulateHalvesInPair(Lane.H, Operator.ADD, first, second, scale, round ? HALF : 0, s, t);
    }

    @Semantics("M2_mpy{=h|u=uh}d_{acc=add|nac=sub}_{l=0|h=1}{l=0|h=1}_s{0|1}")
    static long accumulateHalvesInPair(
            Lane lane, Operator operator, int first, int second, int scale, long x, int s, int t) {
        return operator.apply(x, (lane.of(s, first) * lane.of(t, second)) << scale);
    }

    @Semantics("M2_mpyu_{l=0|h=1}{l=0|h=1}_s{0|1}")
    static int unsignedHalves(int first, int second, int scale, int s, int t) {
        return (int) unsignedHalvesToPair(first, second, scale, s, t);
    }

    @Semantics("M2_mpyu_{acc=add|nac=sub}_{l=0|h=1}{l=0|h=1}_s{0|1}")
    static int accumulateUnsignedHalves(Operator operator, int first, int second, int scale, int x, int s, int t) {
        return operator.apply(x, unsignedHalves(first, second, scale, s, t));
    }

    @Semantics("M2_mpyud_{l=0|h=1}{l=0|h=1}_s{0|1}")
    static long unsignedHalvesToPair(int first, int second, int scale, int s, int t) {
        return accumulateHalvesInPair(Lane.UH, Operator.ADD, first, second, scale, 0, s, t);
    }

    static int finish(boolean saturate, Status status, long value) {
        return saturate ? status.saturate(Lane.W, value) : (int) value;
    }

    /** A product without carries. */
    @Semantics("M4_pmpyw")
    static long polynomial(int s, int t) {
        long product = 0;
        for (int rest = t; rest != 0; rest &= rest - 1) {
            product ^= Integer.toUnsignedLong(s) << Integer.numberOfTrailingZeros(rest);
        }
        return product;
    }

    @Semantics("M4_pmpyw_acc")
    static long accumulatePolynomial(long x, int s, int t) {
        return x ^ polynomial(s, t);
    }

    @Semantics("M4_vpmpyh")
    static long polynomialHalves(int s, int t) {
        return ScalarPermutes.interleaveHalves(
                (int) polynomial(s >>> 16, t >>> 16), (int) polynomial(s & 0xffff, t & 0xffff));
    }

    @Semantics("M4_vpmpyh_acc")
    static long accumulatePolynomialHalves(long x, int s, int t) {
        return x ^ polynomialHalves(s, t);
    }
}
