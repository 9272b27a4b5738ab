package hvx.sim.semantics;

/** HVX sums, differences, averages and extremes. Each works lane by lane, so here a result may be an argument. */
final class VectorArithmetic {
    private VectorArithmetic() {}

    @Semantics("V6_vadd{b|h|w}")
    static void add(Lane lane, Vector d, Vector u, Vector v) {
        for (int i = 0; i < d.doubleWords(); i++) {
            d.setDoubleWord(i, Packed.add(lane, u.doubleWord(i), v.doubleWord(i)));
        }
    }

    @Semantics("V6_vadd{b|h|w}_dv")
    static void addPairs(Lane lane, VectorPair d, VectorPair u, VectorPair v) {
        add(lane, d.lo(), u.lo(), v.lo());
        add(lane, d.hi(), u.hi(), v.hi());
    }

    @Semantics("V6_vsub{b|h|w}")
    static void subtract(Lane lane, Vector d, Vector u, Vector v) {
        for (int i = 0; i < d.doubleWords(); i++) {
            d.setDoubleWord(i, Packed.subtract(lane, u.doubleWord(i), v.doubleWord(i)));
        }
    }

    @Semantics("V6_vsub{b|h|w}_dv")
    static void subtractPairs(Lane lane, VectorPair d, VectorPair u, VectorPair v) {
        subtract(lane, d.lo(), u.lo(), v.lo());
        subtract(lane, d.hi(), u.hi(), v.hi());
    }

    @Semantics("V6_vadd{b|ub|h|uh|w|uw}sat")
    static void addSaturating(Lane lane, Vector d, Vector u, Vector v) {
        for (int i = 0; i < d.doubleWords(); i++) {
            d.setDoubleWord(i, Packed.addSaturating(lane, u.doubleWord(i), v.doubleWord(i)));
        }
    }

    @Semantics("V6_vadd{b|ub|h|uh|w|uw}sat_dv")
    static void addPairsSaturating(Lane lane, VectorPair d, VectorPair u, VectorPair v) {
        addSaturating(lane, d.lo(), u.lo(), v.lo());
        addSaturating(lane, d.hi(), u.hi(), v.hi());
    }

    @Semantics("V6_vsub{b|ub|h|uh|w|uw}sat")
    static void subtractSaturating(Lane lane, Vector d, Vector u, Vector v) {
        for (int i = 0; i < d.doubleWords(); i++) {
            d.setDoubleWord(i, Packed.subtractSaturating(lane, u.doubleWord(i), v.doubleWord(i)));
        }
    }

    @Semantics("V6_vsub{b|ub|h|uh|w|uw}sat_dv")
    static void subtractPairsSaturating(Lane lane, VectorPair d, VectorPair u, VectorPair v) {
        subtractSaturating(lane, d.lo(), u.lo(), v.lo());
        subtractSaturating(lane, d.hi(), u.hi(), v.hi());
    }

    @Semantics("V6_v{add|sub}ububb_sat")
    static void adjustUnsignedBytes(Operator operator, Vector d, Vector u, Vector v) {
        for (int i = 0; i < d.bytes(); i++) {
            d.setByte(i, (int) Lane.UB.saturate(operator.apply(u.unsignedByte(i), v.signedByte(i))));
        }
    }

    /** Each byte of the result obeys its own bit of the mask, even within a lane. */
    @Semantics("V6_v{add|sub}{b|h|w}{|n}q")
    static void accumulateWhere(
            Operator operator, Lane lane, boolean negated, Vector d, VectorPredicate q, Vector x, Vector u) {
        for (int i = 0; i < d.doubleWords(); i++) {
            long mask = negated ? ~q.byteMask(i) : q.byteMask(i);
            long old = x.doubleWord(i);
            d.setDoubleWord(i, Packed.select(mask, addOrSubtract(operator, lane, old, u.doubleWord(i)), old));
        }
    }

    @Semantics("V6_v{add|sub}{ubh=ub|hw=h|uhw=uh}")
    static void widening(Operator operator, Lane lane, VectorPair d, Vector u, Vector v) {
        widening(operator, lane, 0, d.lo(), u, v);
        widening(operator, lane, lane.bits, d.hi(), u, v);
    }

    private static void widening(Operator operator, Lane lane, int shift, Vector d, Vector u, Vector v) {
        Lane wide = lane.wider();
        for (int i = 0; i < d.doubleWords(); i++) {
            long a = Packed.extendEven(lane, u.doubleWord(i) >>> shift);
            long b = Packed.extendEven(lane, v.doubleWord(i) >>> shift);
            d.setDoubleWord(i, addOrSubtract(operator, wide, a, b));
        }
    }

    private static long addOrSubtract(Operator operator, Lane lane, long a, long b) {
        return operator == Operator.ADD ? Packed.add(lane, a, b) : Packed.subtract(lane, a, b);
    }

    @Semantics("V6_vadd{ubh=ub|hw=h|uhw=uh}_acc")
    static void accumulateWidening(Lane lane, VectorPair d, VectorPair x, Vector u, Vector v) {
        widening(Operator.ADD, lane, d, u, v);
        addPairs(lane.wider(), d, d, x);
    }

    @Semantics(value = "V6_v{add=false|sub=true}carry", results = 2)
    static void addWithCarry(
            boolean subtract, Vector d, VectorPredicate carryOut, Vector u, Vector v, VectorPredicate carryIn) {
        for (int i = 0; i < d.words(); i++) {
            addWordWithCarry(d, carryOut, i, u.word(i), subtract ? ~v.word(i) : v.word(i), carryIn.get(4 * i));
        }
    }

    @Semantics(value = "V6_v{add=false|sub=true}carryo", results = 2)
    static void addWithCarryOut(boolean subtract, Vector d, VectorPredicate carryOut, Vector u, Vector v) {
        for (int i = 0; i < d.words(); i++) {
            addWordWithCarry(d, carryOut, i, u.word(i), subtract ? ~v.word(i) : v.word(i), subtract);
        }
    }

    private static void addWordWithCarry(Vector d, VectorPredicate carryOut, int i, int a, int b, boolean carry) {
        long sum = Integer.toUnsignedLong(a) + Integer.toUnsignedLong(b) + (carry ? 1 : 0);
        d.setWord(i, (int) sum);
        for (int k = 0; k < Integer.BYTES; k++) {
            carryOut.set(4 * i + k, sum >>> 32 != 0);
        }
    }

    @Semantics("V6_vaddcarrysat")
    static void addWithCarrySaturating(Vector d, Vector u, Vector v, VectorPredicate carry) {
        for (int i = 0; i < d.words(); i++) {
            d.setWord(i, (int) Lane.W.saturate((long) u.word(i) + v.word(i) + (carry.get(4 * i) ? 1 : 0)));
        }
    }

    @Semantics("V6_vsatdw")
    static void saturateDoubleWords(Vector d, Vector high, Vector low) {
        for (int i = 0; i < d.words(); i++) {
            d.setWord(i, (int) Lane.W.saturate(Packed.pair(high.word(i), low.word(i))));
        }
    }

    @Semantics("V6_vavg{b|ub|h|uh|w|uw}{|rnd}")
    static void average(Lane lane, boolean round, Vector d, Vector u, Vector v) {
        for (int i = 0; i < d.doubleWords(); i++) {
            d.setDoubleWord(i, Packed.average(lane, round, u.doubleWord(i), v.doubleWord(i)));
        }
    }

    @Semantics("V6_vnavg{b|ub|h|w}")
    static void halfDifference(Lane lane, Vector d, Vector u, Vector v) {
        for (int i = 0; i < d.doubleWords(); i++) {
            d.setDoubleWord(i, Packed.halfDifference(lane, u.doubleWord(i), v.doubleWord(i)));
        }
    }

    @Semantics("V6_vabs{b|h|w}{|_sat}")
    static void absolute(Lane lane, boolean saturate, Vector d, Vector u) {
        for (int i = 0; i < d.doubleWords(); i++) {
            d.setDoubleWord(i, Packed.absolute(lane, saturate, u.doubleWord(i)));
        }
    }

    @Semantics("V6_vabsdiff{ub|h|uh|w}")
    static void absoluteDifference(Lane lane, Vector d, Vector u, Vector v) {
        for (int i = 0; i < d.doubleWords(); i++) {
            d.setDoubleWord(i, Packed.absoluteDifference(lane, u.doubleWord(i), v.doubleWord(i)));
        }
    }

    @Semantics("V6_vmax{b|ub|h|uh|w}")
    static void max(Lane lane, Vector d, Vector u, Vector v) {
        for (int i = 0; i < d.doubleWords(); i++) {
            d.setDoubleWord(i, Packed.max(lane, u.doubleWord(i), v.doubleWord(i)));
        }
    }

    @Semantics("V6_vmin{b|ub|h|uh|w}")
    static void min(Lane lane, Vector d, Vector u, Vector v) {
        for (int i = 0; i < d.doubleWords(); i++) {
            d.setDoubleWord(i, Packed.min(lane, u.doubleWord(i), v.doubleWord(i)));
        }
    }
}
