package hvx.sim.semantics;

/** Scalar SIMD arithmetic other than multiplies: lanes in a register or in a pair. */
final class ScalarLanes {
    private ScalarLanes() {}

    @Semantics({"A2_vadd{ub|h|w}{|s}", "A2_vadd{uh}{s}", "A2_vadd{b}_map(false)"})
    static long add(Lane lane, boolean saturate, Status status, long s, long t) {
        long sum = Packed.add(lane, s, t);
        return saturate ? status.saturated(Packed.addSaturating(lane, s, t), sum) : sum;
    }

    @Semantics({"A2_vsub{ub|h|w}{|s}", "A2_vsub{uh}{s}", "A2_vsub{b}_map(false)"})
    static long subtract(Lane lane, boolean saturate, Status status, long s, long t) {
        long difference = Packed.subtract(lane, s, t);
        return saturate ? status.saturated(Packed.subtractSaturating(lane, s, t), difference) : difference;
    }

    @Semantics({"A2_svadd{h}{|s}", "A2_svadd{uh}{s}"})
    static int addInWord(Lane lane, boolean saturate, Status status, int s, int t) {
        return (int) add(lane, saturate, status, Integer.toUnsignedLong(s), Integer.toUnsignedLong(t));
    }

    @Semantics({"A2_svsub{h}{|s}", "A2_svsub{uh}{s}"})
    static int subtractInWord(Lane lane, boolean saturate, Status status, int s, int t) {
        return (int) subtract(lane, saturate, status, Integer.toUnsignedLong(s), Integer.toUnsignedLong(t));
    }

    @Semantics("A5_vaddhubs")
    static int addHalvesToBytes(Status status, long s, long t) {
        return ScalarPermutes.saturateAndPack(Lane.H, Lane.UB, status, Packed.addSaturating(Lane.H, s, t));
    }

    @Semantics("A2_vavg{ub|h|uh|w|uw}{|r}")
    static long average(Lane lane, boolean round, long s, long t) {
        return Packed.average(lane, round, s, t);
    }

    @Semantics("A2_svavgh{|s}")
    static int averageInWord(boolean round, int s, int t) {
        return (int) Packed.average(Lane.H, round, s, t);
    }

    @Semantics("A2_vavg{h|w}cr")
    static long averageRoundingToEven(Lane lane, long s, long t) {
        long d = 0;
        for (int i = 0; i < lane.perLong; i++) {
            d |= lane.at(i, Shift.rightRoundingToEven(lane.of(s, i) + lane.of(t, i), 1));
        }
        return d;
    }

    @Semantics("A2_vnavg{h|w}")
    static long halfDifference(Lane lane, long t, long s) {
        return Packed.halfDifference(lane, t, s);
    }

    @Semantics("A2_svnavgh")
    static int halfDifferenceInWord(int t, int s) {
        return (int) Packed.halfDifference(Lane.H, t, s);
    }

    @Semantics("A2_vnavg{h|w}{|c}r")
    static long halfDifferenceRounding(Lane lane, boolean toEven, Status status, long t, long s) {
        long d = 0;
        for (int i = 0; i < lane.perLong; i++) {
            long difference = lane.of(t, i) - lane.of(s, i);
            long half = toEven ? Shift.rightRoundingToEven(difference, 1) : Shift.rightRounding(difference, 1);
            d |= lane.at(i, status.saturate(lane, half));
        }
        return d;
    }

    @Semantics("A2_vabs{h|w}{|sat}")
    static long absolute(Lane lane, boolean saturate, Status status, long s) {
        return status.saturated(Packed.absolute(lane, saturate, s), Packed.absolute(lane, false, s));
    }

    @Semantics({"M2_vabsdiff{h|w}", "M6_vabsdiff{b|ub}"})
    static long absoluteDifference(Lane lane, long t, long s) {
        return Packed.absoluteDifference(lane, t, s);
    }

    @Semantics("A2_vmax{b|ub|h|uh|w|uw}")
    static long max(Lane lane, long t, long s) {
        return Packed.max(lane, t, s);
    }

    @Semantics("A2_vmin{b|ub|h|uh|w|uw}")
    static long min(Lane lane, long t, long s) {
        return Packed.min(lane, t, s);
    }

    @Semantics(value = "A6_vminub_RdP", results = 2)
    static long minAndWhich(Status status, long t, long s) {
        status.setPredicate(Packed.topBitOfEachByte(Packed.whereGreater(Lane.UB, t, s)));
        return Packed.min(Lane.UB, t, s);
    }

    /** Carries on a search: {@code x} holds the best value so far and, above it, that value's address. */
    @Semantics("A4_vr{min=false|max=true}{h|uh|w|uw}")
    static long searchExtreme(boolean max, Lane lane, long x, long s, int address) {
        long best = lane.of(x, 0);
        long where = x >> 32;
        for (int i = 0; i < lane.perLong; i++) {
            long value = lane.of(s, i);
            if (max ? value > best : value < best) {
                best = value;
                where = address | (i * lane.bits / Byte.SIZE);
            }
        }
        return Packed.pair(where, best);
    }

    /** The add, compare and select step of a Viterbi decoder. */
    @Semantics(value = "A5_ACS", results = 2)
    static long addCompareSelect(Status status, long x, long s, long t) {
        long d = 0;
        int stayed = 0;
        for (int i = 0; i < Lane.H.perLong; i++) {
            long stay = Lane.H.of(x, i) + Lane.H.of(t, i);
            long cross = Lane.H.of(s, i) - Lane.H.of(t, i);
            stayed |= stay > cross ? 3 << (2 * i) : 0;
            d |= Lane.H.at(i, status.saturate(Lane.H, Math.max(stay, cross)));
        }
        status.setPredicate(stayed);
        return d;
    }

    @Semantics("M2_vradd{h|uh}")
    static int sumOfHalves(Lane lane, long s, long t) {
        long sum = 0;
        for (int i = 0; i < lane.perLong; i++) {
            sum += lane.of(s, i) + lane.of(t, i);
        }
        return (int) sum;
    }

    @Semantics("A2_vraddub")
    static long sumsOfBytes(long s, long t) {
        return distances(s, 0) + distances(t, 0);
    }

    @Semantics("A2_vraddub_acc")
    static long accumulateSumsOfBytes(long x, long s, long t) {
        return Packed.add(Lane.W, x, sumsOfBytes(s, t));
    }

    @Semantics("A2_vrsadub")
    static long distances(long s, long t) {
        return Packed.pair(
                VectorReductions.distance(Lane.UB, (int) (s >> 32), (int) (t >> 32)),
                VectorReductions.distance(Lane.UB, (int) s, (int) t));
    }

    @Semantics("A2_vrsadub_acc")
    static long accumulateDistances(long x, long s, long t) {
        return Packed.add(Lane.W, x, distances(s, t));
    }

    @Semantics("S2_vcnegh")
    static long negateWhere(Status status, long s, int which) {
        long d = 0;
        for (int i = 0; i < Lane.H.perLong; i++) {
            d |= Lane.H.at(i, status.saturate(Lane.H, negatedIfAsked(s, which, i)));
        }
        return d;
    }

    @Semantics("S2_vrcnegh")
    static long accumulateNegatedWhere(long x, long s, int which) {
        long sum = x;
        for (int i = 0; i < Lane.H.perLong; i++) {
            sum += negatedIfAsked(s, which, i);
        }
        return sum;
    }

    private static long negatedIfAsked(long halves, int which, int i) {
        return (which >> i & 1) != 0 ? -Lane.H.of(halves, i) : Lane.H.of(halves, i);
    }
}
