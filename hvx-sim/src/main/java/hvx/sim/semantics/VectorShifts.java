package hvx.sim.semantics;

/** HVX shifts, narrowing and bit counts. */
final class VectorShifts {
    private VectorShifts() {}

    @Semantics("V6_vasl{h|w}")
    static void shiftLeft(Lane lane, Vector d, Vector u, int t) {
        int distance = t & (lane.bits - 1);
        for (int i = 0; i < d.doubleWords(); i++) {
            d.setDoubleWord(i, Packed.shiftLeft(lane, u.doubleWord(i), distance));
        }
    }

    @Semantics("V6_vasl{h|w}_acc")
    static void accumulateShiftLeft(Lane lane, Vector d, Vector x, Vector u, int t) {
        shiftLeft(lane, d, u, t);
        VectorArithmetic.add(lane, d, d, x);
    }

    @Semantics({"V6_vasr{h|w}", "V6_vlsr{b=ub|h=uh|w=uw}"})
    static void shiftRight(Lane lane, Vector d, Vector u, int t) {
        int distance = t & (lane.bits - 1);
        for (int i = 0; i < d.doubleWords(); i++) {
            d.setDoubleWord(i, Packed.shiftRight(lane, u.doubleWord(i), distance));
        }
    }

    @Semantics("V6_vasr{h|w}_acc")
    static void accumulateShiftRight(Lane lane, Vector d, Vector x, Vector u, int t) {
        shiftRight(lane, d, u, t);
        VectorArithmetic.add(lane, d, d, x);
    }

    /** The amounts are signed, with one bit more than a lane needs. */
    @Semantics("V6_v{asl|asr|lsr}{h|w}v")
    static void shiftByLanes(Shift shift, Lane lane, Vector d, Vector u, Vector amounts) {
        for (int i = 0; i < lane.count(d); i++) {
            int amount = (int) lane.get(amounts, i);
            lane.set(d, i, shift.ofLane(lane, lane.get(u, i), (amount & (lane.bits - 1)) - (amount & lane.bits)));
        }
    }

    @Semantics("V6_vrotr")
    static void rotateRight(Vector d, Vector u, Vector amounts) {
        for (int i = 0; i < d.words(); i++) {
            d.setWord(i, Integer.rotateRight(u.word(i), amounts.word(i)));
        }
    }

    /** Shifts each word into a double word, and fills in beside it from the old low word. */
    @Semantics("V6_vasr_into")
    static void shiftInto(VectorPair d, VectorPair x, Vector u, Vector amounts) {
        for (int i = 0; i < u.words(); i++) {
            long shifted = Shift.ASR.ofDoubleWord((long) u.word(i) << 32, amounts.word(i));
            long kept = Lane.W.splat(x.lo().word(i)) & Shift.ASR.ofDoubleWord(Lane.W.mask, amounts.word(i));
            d.lo().setWord(i, (int) (shifted | kept));
            d.hi().setWord(i, (int) ((shifted | kept) >> 32));
        }
    }

    @Semantics("V6_vasrwh")
    static void narrowWrapping(Vector d, Vector u, Vector v, int t) {
        for (int i = 0; i < d.words(); i++) {
            d.setHalf(2 * i, v.word(i) >> (t & 15));
            d.setHalf(2 * i + 1, u.word(i) >> (t & 15));
        }
    }

    @Semantics({
        "V6_vasr{h}{b|ub}{|rnd}sat",
        "V6_vasr{uh}{ub}{|rnd}sat",
        "V6_vasr{w}{h|uh}{|rnd}sat",
        "V6_vasr{uw}{uh}{|rnd}sat"
    })
    static void narrowShifting(Lane from, Lane to, boolean round, Vector d, Vector u, Vector v, int t) {
        narrow(from, to, round, t & (to.bits - 1), d, u, v);
    }

    @Semantics({"V6_vround{h}{b|ub}", "V6_vround{uh}{ub}", "V6_vround{w}{h|uh}", "V6_vround{uw}{uh}"})
    static void narrowRounding(Lane from, Lane to, Vector d, Vector u, Vector v) {
        narrow(from, to, true, to.bits, d, u, v);
    }

    @Semantics({"V6_vsat{h}{ub}", "V6_vsat{w}{h}", "V6_vsat{uw}{uh}"})
    static void narrowSaturating(Lane from, Lane to, Vector d, Vector u, Vector v) {
        narrow(from, to, false, 0, d, u, v);
    }

    /** The even lanes of the result come from {@code v} and the odd ones from {@code u}. */
    private static void narrow(Lane from, Lane to, boolean round, int distance, Vector d, Vector u, Vector v) {
        long rounding = round && distance != 0 ? from.ones : 0;
        for (int i = 0; i < d.doubleWords(); i++) {
            long even = to.saturateEach(from, shiftRounding(from, v.doubleWord(i), distance, rounding));
            long odd = to.saturateEach(from, shiftRounding(from, u.doubleWord(i), distance, rounding));
            d.setDoubleWord(i, Packed.shuffle(to, false, odd, even));
        }
    }

    /** Adds the last bit shifted out to the lanes that {@code rounding} marks. */
    private static long shiftRounding(Lane lane, long a, int distance, long rounding) {
        return Packed.add(lane, Packed.shiftRight(lane, a, distance), a >>> (distance - 1) & rounding);
    }

    @Semantics({"V6_vasrv{uh}{ub}{|rnd}sat", "V6_vasrv{w}{uh}{|rnd}sat"})
    static void narrowByLanes(Lane from, Lane to, boolean round, Vector d, VectorPair u, Vector amounts) {
        for (int i = 0; i < to.count(d); i++) {
            long value = from.get(u.holding(i), i >> 1);
            int distance = (int) to.get(amounts, i) & (to.bits - 1);
            to.set(d, i, to.saturate(round ? Shift.rightRounding(value, distance) : value >> distance));
        }
    }

    @Semantics("V6_vcl0{h=uh|w=uw}")
    static void leadingZeros(Lane lane, Vector d, Vector u) {
        for (int i = 0; i < lane.count(d); i++) {
            lane.set(d, i, Long.numberOfLeadingZeros(lane.get(u, i)) - (Long.SIZE - lane.bits));
        }
    }

    @Semantics("V6_vnormamt{h|w}")
    static void normalizationAmount(Lane lane, Vector d, Vector u) {
        for (int i = 0; i < lane.count(d); i++) {
            lane.set(d, i, leadingSignBits(lane, lane.get(u, i)) - 1);
        }
    }

    @Semantics("V6_vaddclb{h|w}")
    static void addLeadingSignBits(Lane lane, Vector d, Vector u, Vector v) {
        for (int i = 0; i < lane.count(d); i++) {
            lane.set(d, i, leadingSignBits(lane, lane.get(u, i)) + lane.get(v, i));
        }
    }

    private static int leadingSignBits(Lane lane, long value) {
        return Long.numberOfLeadingZeros(value ^ value >> 63) - (Long.SIZE - lane.bits);
    }

    @Semantics("V6_vpopcounth")
    static void countOnes(Vector d, Vector u) {
        for (int i = 0; i < d.halves(); i++) {
            d.setHalf(i, Integer.bitCount(u.unsignedHalf(i)));
        }
    }
}
