package hvx.sim.semantics;

/** Scalar comparisons and predicate logic. A predicate has eight bits, and a plain condition sets or clears them all. */
final class ScalarPredicates {
    private static final int ALL = 0xff;

    private ScalarPredicates() {}

    static int of(boolean condition) {
        return condition ? ALL : 0;
    }

    /** How two values may compare. */
    enum Relation {
        EQ,
        GT,
        GTU;

        boolean holds(long s, long t) {
            return this == EQ ? s == t : this == GT ? s > t : Long.compareUnsigned(s, t) > 0;
        }

        /** All ones in the lanes where this holds. The lane type, not the relation, says whether they are signed. */
        long where(Lane lane, long s, long t) {
            return this == EQ ? ~Packed.whereNonzero(lane, s ^ t) : Packed.whereGreater(lane, s, t);
        }
    }

    @Semantics({"C2_cmp{eq|gt|gtu}", "C2_cmp{eq|gt|gtu}i"})
    static int compare(Relation relation, int s, int t) {
        return of(relation.holds(s, t));
    }

    @Semantics({"C4_cmp{neq=eq|lte=gt|lteu=gtu}", "C4_cmp{neq=eq|lte=gt|lteu=gtu}i"})
    static int compareNegated(Relation relation, int s, int t) {
        return of(!relation.holds(s, t));
    }

    @Semantics("C2_cmp{lt=gt|ltu=gtu}")
    static int less(Relation greater, int s, int t) {
        return of(greater.holds(t, s));
    }

    @Semantics("C2_cmp{ge=gt|geu=gtu}i")
    static int atLeast(Relation greater, int s, int t) {
        return of(!greater.holds(t, s));
    }

    @Semantics("C2_cmp{eq|gt|gtu}p")
    static int comparePairs(Relation relation, long s, long t) {
        return of(relation.holds(s, t));
    }

    @Semantics({"A4_rcmp{|n}eq", "A4_rcmp{|n}eqi"})
    static int equalAsNumber(boolean negated, int s, int t) {
        return (s == t) != negated ? 1 : 0;
    }

    @Semantics({"A4_cmp{b|h}{eq|gt}", "A4_cmp{b=ub|h=uh}{gtu}"})
    static int compareLowLanes(Lane lane, Relation relation, int s, int t) {
        return of(relation.holds(lane.of(s, 0), lane.of(t, 0)));
    }

    /** An extended immediate counts whole. */
    @Semantics({"A4_cmp{b=ub|h}{eq}i", "A4_cmp{b|h}{gt}i", "A4_cmp{b=ub|h=uh}{gtu}i"})
    static int compareLowLaneWithImmediate(Lane lane, Relation relation, int s, int immediate) {
        return of(relation.holds(lane.of(s, 0), immediate));
    }

    @Semantics({"A2_vcmp{b|h|w}{eq}", "A2_vcmp{h|w}{gt}", "A4_vcmp{b}{gt}", "A2_vcmp{b=ub|h=uh|w=uw}{gtu}"})
    static int compareLanes(Lane lane, Relation relation, long s, long t) {
        return Packed.topBitOfEachByte(relation.where(lane, s, t));
    }

    @Semantics({"A4_vcmp{b|h|w}{eq|gt}i", "A4_vcmp{b=ub|h=uh|w=uw}{gtu}i"})
    static int compareLanesWithImmediate(Lane lane, Relation relation, long s, int immediate) {
        return compareLanes(lane, relation, s, lane.splat(immediate));
    }

    @Semantics({"A4_vcmpbeq_any(false)", "A6_vcmpbeq_notany(true)"})
    static int anyByteEqual(boolean negated, long s, long t) {
        return of((Relation.EQ.where(Lane.B, s, t) != 0) != negated);
    }

    @Semantics({"C2_bitsclr(false)", "C2_bitsclri(false)", "C4_nbitsclr(true)", "C4_nbitsclri(true)"})
    static int bitsClear(boolean negated, int s, int mask) {
        return of(((s & mask) == 0) != negated);
    }

    @Semantics({"C2_bitsset(false)", "C4_nbitsset(true)"})
    static int bitsSet(boolean negated, int s, int mask) {
        return bitsClear(negated, ~s, mask);
    }

    @Semantics({"S2_tstbit_i(false)", "S2_tstbit_r(false)", "S4_ntstbit_i(true)", "S4_ntstbit_r(true)"})
    static int testBit(boolean negated, int s, int bit) {
        return bitsClear(!negated, s, Shift.LSL.ofWord(1, bit));
    }

    @Semantics("A4_boundscheck")
    static int inBounds(int s, long bounds) {
        long value = Integer.toUnsignedLong(s);
        return of(value >= Lane.UW.of(bounds, 0) && value < Lane.UW.of(bounds, 1));
    }

    @Semantics("A4_boundscheck_{lo=0|hi=1}")
    static int wordOfPairInBounds(int which, long s, long bounds) {
        return inBounds((int) Lane.W.of(s, which), bounds);
    }

    /** The entry's lowest set bit gives the size of its page, and its top bit says that it is valid. */
    @Semantics("A4_tlbmatch")
    static int matchesTlbEntry(long entry, int t) {
        int compared = 0x07ff_ffff & -1 << (2 * Math.min(6, Long.numberOfTrailingZeros(entry)));
        return of(entry < 0 && (((int) (entry >> 32) ^ t) & compared) == 0);
    }

    @Semantics({"C2_tfrpr", "C2_tfrrp", "C2_pxfer_map"})
    static int copy(int s) {
        return s & ALL;
    }

    @Semantics("C2_not")
    static int not(int s) {
        return ~s & ALL;
    }

    @Semantics({"C2_{and|or}{|n}", "C2_{xor}(false)"})
    static int combine(Operator operator, boolean negated, int t, int s) {
        return operator.apply(t, negated ? ~s : s) & ALL;
    }

    @Semantics("C4_{and|or}_{and|or}{|n}")
    static int combineThree(Operator outer, Operator inner, boolean negated, int s, int t, int u) {
        return outer.apply(s, combine(inner, negated, t, u)) & ALL;
    }

    @Semantics("C2_any8")
    static int any(int s) {
        return of((s & ALL) != 0);
    }

    @Semantics("C2_all8")
    static int all(int s) {
        return of((s & ALL) == ALL);
    }

    /** Whether a ring of sixteen bits has nine ones in a row. */
    @Semantics("C4_fastcorner9{|_not}")
    static int fastCorner(boolean negated, int s, int t) {
        int runs = ((s & ALL) << 8 | (t & ALL)) * 0x1_0001;
        for (int length = 1; length < 9; length++) {
            runs &= runs >>> 1;
        }
        return of((runs != 0) != negated);
    }

    @Semantics("C2_vitpack")
    static int alternateBits(int s, int t) {
        return (s & 0x55) | (t & 0xaa);
    }

    @Semantics("C2_mask")
    static long byteMask(int t) {
        return Packed.byteMask(t);
    }

    @Semantics({"C2_mux", "C2_muxii", "C2_muxir", "C2_muxri"})
    static int select(int u, int s, int t) {
        return (u & 1) != 0 ? s : t;
    }

    @Semantics("C2_vmux")
    static long selectBytes(int u, long s, long t) {
        return Packed.select(Packed.byteMask(u), s, t);
    }
}
