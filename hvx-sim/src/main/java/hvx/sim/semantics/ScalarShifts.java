package hvx.sim.semantics;

/** Scalar shifts, alone and combined with a second operation. */
final class ScalarShifts {
    private ScalarShifts() {}

    @Semantics({"S2_{asl|asr|lsr}_i_r", "S6_{rol}_i_r", "S2_{asl|asr|lsl|lsr}_r_r", "S4_{lsl}i"})
    static int shift(Shift shift, int s, int amount) {
        return shift.ofWord(s, amount);
    }

    @Semantics({"S2_{asl|asr|lsr}_i_p", "S6_{rol}_i_p", "S2_{asl|asr|lsl|lsr}_r_p"})
    static long shiftPair(Shift shift, long s, int amount) {
        return shift.ofDoubleWord(s, amount);
    }

    @Semantics({
        "S2_{asl|asr|lsr}_i_r_{acc=add|nac=sub|and|or}",
        "S2_{asl|lsr}_i_r_{xacc=xor}",
        "S6_{rol}_i_r_{acc=add|nac=sub|and|or|xacc=xor}",
        "S2_{asl|asr|lsl|lsr}_r_r_{acc=add|nac=sub|and|or}",
        "S2_addasl_rrri(asl,add)"
    })
    static int accumulate(Shift shift, Operator operator, int x, int s, int amount) {
        return operator.apply(x, shift.ofWord(s, amount));
    }

    @Semantics({
        "S2_{asl|asr|lsr}_i_p_{acc=add|nac=sub|and|or}",
        "S2_{asl|lsr}_i_p_{xacc=xor}",
        "S6_{rol}_i_p_{acc=add|nac=sub|and|or|xacc=xor}",
        "S2_{asl|asr|lsl|lsr}_r_p_{acc=add|nac=sub|and|or|xor}"
    })
    static long accumulatePair(Shift shift, Operator operator, long x, long s, int amount) {
        return operator.apply(x, shift.ofDoubleWord(s, amount));
    }

    @Semantics("S4_{add|sub|and|or}i_{asl|lsr}_ri")
    static int combineWithImmediate(Operator operator, Shift shift, int immediate, int x, int amount) {
        return operator.apply(immediate, shift.ofWord(x, amount));
    }

    @Semantics("A2_{asl|asr}h")
    static int shiftByHalf(Shift shift, int s) {
        return shift.ofWord(s, Short.SIZE);
    }

    @Semantics({"S2_{asl}_i_r_sat", "S2_{asl|asr}_r_r_sat"})
    static int shiftSaturating(Shift shift, Status status, int s, int amount) {
        int left = shift.leftDistance(amount);
        return left < 0 ? shift.ofWord(s, amount) : status.saturate(Lane.W, (long) s << Math.min(left, Integer.SIZE));
    }

    /** The encoded form drops one bit more than its immediate says. */
    @Semantics("S2_asr_i_r_rnd{=1|_goodsyntax=0}")
    static int shiftRounding(int extra, int s, int amount) {
        return (int) Shift.rightRounding(s, amount + extra);
    }

    @Semantics("S2_asr_i_p_rnd")
    static long shiftPairAndHalve(long s, int amount) {
        return Shift.rightRounding(s >> amount, 1);
    }

    @Semantics("S2_asr_i_p_rnd_goodsyntax")
    static long shiftPairRounding(long s, int amount) {
        return Shift.rightRounding(s, amount);
    }

    @Semantics({"S2_{asl|asr|lsr}_i_v{h|w}", "S2_{asl|asr|lsl|lsr}_r_v{h|w}"})
    static long shiftLanes(Shift shift, Lane lane, long s, int amount) {
        long d = 0;
        for (int i = 0; i < lane.perLong; i++) {
            d |= lane.at(i, shift.ofLane(lane, lane.of(s, i), amount));
        }
        return d;
    }

    @Semantics({"S2_asr_i_svw_trun", "S2_asr_r_svw_trun"})
    static int shiftWordsToHalves(long s, int amount) {
        return Packed.narrow(Lane.H, false, shiftLanes(Shift.ASR, Lane.W, s, amount));
    }

    @Semantics("S5_vasrhrnd{=1|_goodsyntax=0}")
    static long shiftHalvesRounding(int extra, long s, int amount) {
        long d = 0;
        for (int i = 0; i < Lane.H.perLong; i++) {
            d |= Lane.H.at(i, Shift.rightRounding(Lane.H.of(s, i), amount + extra));
        }
        return d;
    }

    @Semantics("S5_asrhub_sat")
    static int shiftHalvesToBytes(Status status, long s, int amount) {
        return ScalarPermutes.saturateAndPack(Lane.H, Lane.UB, status, shiftLanes(Shift.ASR, Lane.H, s, amount));
    }

    @Semantics("S5_asrhub_rnd_sat{=1|_goodsyntax=0}")
    static int shiftHalvesToBytesRounding(int extra, Status status, long s, int amount) {
        return ScalarPermutes.saturateAndPack(Lane.H, Lane.UB, status, shiftHalvesRounding(extra, s, amount));
    }
}
