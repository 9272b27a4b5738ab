package hvx.sim.semantics;

/** Scalar copies, sums, logic, extremes, rounding and saturation. */
final class ScalarArithmetic {
    private ScalarArithmetic() {}

    @Semantics({"A2_tfr", "A2_tfrsi", "A2_tfrrcr", "A2_tfrcrr"})
    static int copy(int s) {
        return s;
    }

    @Semantics({"A2_tfrp", "A4_tfrpcp", "A4_tfrcpp"})
    static long copyPair(long s) {
        return s;
    }

    @Semantics("A2_tfri{l=0|h=1}")
    static int setHalf(int which, int x, int value) {
        return (int) Packed.select(Lane.H.at(which, -1), Lane.H.at(which, value), x);
    }

    @Semantics({"A2_combinew", "A2_combineii", "A4_combineii", "A4_combineir", "A4_combineri"})
    static long combine(int high, int low) {
        return Packed.pair(high, low);
    }

    @Semantics("A2_combine_{l=0|h=1}{l=0|h=1}")
    static int combineHalves(int first, int second, int t, int s) {
        return (int) (Lane.H.of(t, first) << 16 | Lane.UH.of(s, second));
    }

    @Semantics("A2_{sxtb=b|zxtb=ub|sxth=h|zxth=uh}")
    static int extend(Lane lane, int s) {
        return (int) lane.of(s, 0);
    }

    @Semantics({"A2_sxtw", "A2_tfrpi"})
    static long extendWord(int s) {
        return s;
    }

    @Semantics({"A2_add", "A2_addi", "C4_addipc", "memop_add"})
    static int add(int s, int t) {
        return s + t;
    }

    @Semantics({"A2_sub", "A2_subri", "memop_sub"})
    static int subtract(int t, int s) {
        return t - s;
    }

    @Semantics({"A2_{and|or|xor}", "A2_{and|or}ir", "memop_{and|or}"})
    static int bitwise(Operator operator, int s, int t) {
        return operator.apply(s, t);
    }

    @Semantics("A4_{and|or}n")
    static int bitwiseWithComplement(Operator operator, int t, int s) {
        return operator.apply(t, ~s);
    }

    @Semantics("A2_{add|sub|and|or|xor}p")
    static long ofPairs(Operator operator, long s, long t) {
        return operator.apply(s, t);
    }

    @Semantics("A4_{and|or}np")
    static long ofPairsWithComplement(Operator operator, long t, long s) {
        return operator.apply(t, ~s);
    }

    @Semantics("A2_not")
    static int not(int s) {
        return ~s;
    }

    @Semantics("A2_notp")
    static long notPair(long s) {
        return ~s;
    }

    @Semantics({
        "M2_acci(add,add)",
        "M2_accii(add,add)",
        "M2_nacci(sub,add)",
        "M2_naccii(sub,add)",
        "M2_subacc(add,sub)",
        "M2_xor_xacc(xor,xor)",
        "M4_{and|or}_{and|or|xor}",
        "M4_{xor}_{and|or}",
        "S4_{or}_{and|or}i",
        "S4_or_andix(or,and)",
        "S4_addaddi(add,add)",
        "S4_subaddi(add,sub)"
    })
    static int compound(Operator outer, Operator inner, int x, int s, int t) {
        return outer.apply(x, inner.apply(s, t));
    }

    @Semantics("M4_{and|or|xor}_andn")
    static int compoundWithComplement(Operator outer, int x, int s, int t) {
        return outer.apply(x, s & ~t);
    }

    @Semantics("M4_xor_xacc")
    static long xorOfThreePairs(long x, long s, long t) {
        return x ^ s ^ t;
    }

    @Semantics("A2_addsp")
    static long addWordToPair(int s, long t) {
        return s + t;
    }

    @Semantics("A2_addsp{l=0|h=1}")
    static long addWordOfPair(int which, long s, long t) {
        return Lane.W.of(s, which) + t;
    }

    @Semantics(value = "A4_{add=false|sub=true}p_c", results = 2)
    static long addWithCarry(boolean subtract, Status status, long s, long t, int carry) {
        long addend = subtract ? ~t : t;
        long sum = s + addend + (carry & 1);
        status.setPredicate(ScalarPredicates.of(((s & addend) | ((s | addend) & ~sum)) < 0));
        return sum;
    }

    @Semantics("A2_{add|sub}sat")
    static int saturating(Operator operator, Status status, int s, int t) {
        return status.saturate(Lane.W, operator.apply((long) s, (long) t));
    }

    @Semantics("A2_addpsat")
    static long addPairsSaturating(Status status, long s, long t) {
        long sum = s + t;
        return status.saturated((~(s ^ t) & (s ^ sum)) < 0 ? s >> 63 ^ Long.MAX_VALUE : sum, sum);
    }

    /** In the names of these the halves stand in the opposite order to the syntax. */
    @Semantics("A2_{add|sub}h_l16{|_sat}_{l=0|h=1}l")
    static int ofHalves(Operator operator, boolean saturate, int which, Status status, int t, int s) {
        long result = operator.apply(Lane.H.of(t, 0), Lane.H.of(s, which));
        return saturate ? status.saturate(Lane.H, result) : (short) result;
    }

    @Semantics("A2_{add|sub}h_h16{|_sat}_{l=0|h=1}{l=0|h=1}")
    static int ofHalvesToHigh(Operator operator, boolean saturate, int first, int second, Status status, int t, int s) {
        return ofHalves(operator, saturate, second, status, t >> (16 * first), s) << 16;
    }

    @Semantics("A2_neg{|sat}")
    static int negate(boolean saturate, Status status, int s) {
        return saturate ? status.saturate(Lane.W, -(long) s) : -s;
    }

    @Semantics("A2_negp")
    static long negatePair(long s) {
        return -s;
    }

    @Semantics("A2_abs{|sat}")
    static int absolute(boolean saturate, Status status, int s) {
        return s < 0 ? negate(saturate, status, s) : s;
    }

    @Semantics("A2_absp")
    static long absolutePair(long s) {
        return Math.abs(s);
    }

    @Semantics("A2_{min=false|max=true}{|u}")
    static int extreme(boolean max, boolean unsigned, int s, int t) {
        return (unsigned ? Integer.compareUnsigned(s, t) > 0 : s > t) == max ? s : t;
    }

    @Semantics("A2_{min=false|max=true}{|u}p")
    static long extremePair(boolean max, boolean unsigned, long s, long t) {
        return (unsigned ? Long.compareUnsigned(s, t) > 0 : s > t) == max ? s : t;
    }

    @Semantics("A2_sat{b|ub|h|uh}")
    static int saturate(Lane lane, Status status, int s) {
        return status.saturate(lane, s);
    }

    @Semantics("A2_sat")
    static int saturatePair(Status status, long s) {
        return status.saturate(Lane.W, s);
    }

    @Semantics("A7_clip")
    static int clip(int s, int bits) {
        return Math.max(-1 << bits, Math.min(s, ~(-1 << bits)));
    }

    @Semantics("A7_vclip")
    static long clipWords(long s, int bits) {
        return Packed.pair(clip((int) (s >> 32), bits), clip((int) s, bits));
    }

    @Semantics({"A4_round_ri{|_sat}", "A4_round_rr{|_sat}"})
    static int round(boolean saturate, Status status, int s, int bits) {
        long biased = s + (1L << (bits & 31) >> 1);
        return (int) ((saturate ? status.saturate(Lane.W, biased) : biased) >> (bits & 31));
    }

    @Semantics("A2_roundsat")
    static int roundPair(Status status, long s) {
        return (int) (addPairsSaturating(status, s, 1L << 31) >> 32);
    }

    @Semantics({"A4_cround_ri", "A4_cround_rr"})
    static int roundToEven(int s, int bits) {
        return (int) Shift.rightRoundingToEven(s, bits & 31);
    }

    @Semantics({"A7_croundd_ri", "A7_croundd_rr"})
    static long roundPairToEven(long s, int bits) {
        return Shift.rightRoundingToEven(s, bits & 63);
    }

    @Semantics("A4_modwrapu")
    static int wrap(int s, int length) {
        return s < 0 ? s + length : Integer.compareUnsigned(s, length) >= 0 ? s - length : s;
    }
}
