package hvx.sim.semantics;

import java.util.Arrays;

/** HVX copies, bitwise logic, comparisons and everything on Q registers. */
final class VectorLogic {
    private VectorLogic() {}

    @Semantics({"V6_vassign", "V6_vassign_fp"})
    static void copy(Vector d, Vector u) {
        d.copyFrom(u);
    }

    @Semantics("V6_vassignp")
    static void copyPair(VectorPair d, VectorPair u) {
        d.copyFrom(u);
    }

    @Semantics("V6_vcombine")
    static void combine(VectorPair d, Vector high, Vector low) {
        d.lo().copyFrom(low);
        d.hi().copyFrom(high);
    }

    @Semantics("V6_{lo=0|hi=1}")
    static void half(int which, Vector d, VectorPair u) {
        d.copyFrom(u.holding(which));
    }

    @Semantics("V6_vd0")
    static void zero(Vector d) {
        Arrays.fill(d.array(), (byte) 0);
    }

    @Semantics("V6_vdd0")
    static void zeroPair(VectorPair d) {
        zero(d.lo());
        zero(d.hi());
    }

    @Semantics("V6_lvsplat{b|h|w}")
    static void splat(Lane lane, Vector d, int t) {
        long pattern = lane.splat(t);
        for (int i = 0; i < d.doubleWords(); i++) {
            d.setDoubleWord(i, pattern);
        }
    }

    @Semantics("V6_vinsertwr")
    static void insertWord(Vector d, Vector x, int t) {
        d.copyFrom(x);
        d.setWord(0, t);
    }

    @Semantics("V6_extractw")
    static int extractWord(Vector u, int byteOffset) {
        return u.word((byteOffset & (u.bytes() - 1)) >> 2);
    }

    @Semantics("V6_v{and|or|xor}")
    static void bitwise(Operator operator, Vector d, Vector u, Vector v) {
        for (int i = 0; i < d.doubleWords(); i++) {
            d.setDoubleWord(i, operator.apply(u.doubleWord(i), v.doubleWord(i)));
        }
    }

    @Semantics("V6_vnot")
    static void not(Vector d, Vector u) {
        for (int i = 0; i < d.doubleWords(); i++) {
            d.setDoubleWord(i, ~u.doubleWord(i));
        }
    }

    @Semantics("V6_vmux")
    static void select(Vector d, VectorPredicate q, Vector u, Vector v) {
        for (int i = 0; i < d.doubleWords(); i++) {
            d.setDoubleWord(i, Packed.select(q.byteMask(i), u.doubleWord(i), v.doubleWord(i)));
        }
    }

    @Semantics("V6_vswap")
    static void swap(VectorPair d, VectorPredicate q, Vector whereSet, Vector whereClear) {
        select(d.lo(), q, whereSet, whereClear);
        select(d.hi(), q, /* u= */ whereClear, /* v= */ whereSet);
    }

    @Semantics("V6_vandv{|n}qv")
    static void keepWhere(boolean negated, Vector d, VectorPredicate q, Vector u) {
        for (int i = 0; i < d.doubleWords(); i++) {
            d.setDoubleWord(i, u.doubleWord(i) & (negated ? ~q.byteMask(i) : q.byteMask(i)));
        }
    }

    @Semantics("V6_vand{|n}qrt")
    static void splatWhere(boolean negated, Vector d, VectorPredicate q, int t) {
        splat(Lane.W, d, t);
        keepWhere(negated, d, q, d);
    }

    @Semantics("V6_vand{|n}qrt_acc")
    static void accumulateSplatWhere(boolean negated, Vector d, Vector x, VectorPredicate q, int t) {
        splatWhere(negated, d, q, t);
        bitwise(Operator.OR, d, d, x);
    }

    @Semantics("V6_vandvrt")
    static void testBytes(VectorPredicate d, Vector u, int t) {
        long pattern = Lane.W.splat(t);
        for (int i = 0; i < u.doubleWords(); i++) {
            d.setByteMask(i, Packed.whereNonzero(Lane.B, u.doubleWord(i) & pattern));
        }
    }

    @Semantics("V6_vandvrt_acc")
    static void accumulateTestBytes(VectorPredicate d, VectorPredicate x, Vector u, int t) {
        testBytes(d, u, t);
        combinePredicates(Operator.OR, false, d, d, x);
    }

    @Semantics("V6_veq{b|h|w}")
    static void equal(Lane lane, VectorPredicate d, Vector u, Vector v) {
        for (int i = 0; i < u.doubleWords(); i++) {
            d.setByteMask(i, ~Packed.whereNonzero(lane, u.doubleWord(i) ^ v.doubleWord(i)));
        }
    }

    @Semantics("V6_veq{b|h|w}_{and|or|xor}")
    static void accumulateEqual(
            Lane lane, Operator operator, VectorPredicate d, VectorPredicate x, Vector u, Vector v) {
        equal(lane, d, u, v);
        combinePredicates(operator, false, d, d, x);
    }

    @Semantics("V6_vgt{b|ub|h|uh|w|uw}")
    static void greater(Lane lane, VectorPredicate d, Vector u, Vector v) {
        for (int i = 0; i < u.doubleWords(); i++) {
            d.setByteMask(i, Packed.whereGreater(lane, u.doubleWord(i), v.doubleWord(i)));
        }
    }

    @Semantics("V6_vgt{b|ub|h|uh|w|uw}_{and|or|xor}")
    static void accumulateGreater(
            Lane lane, Operator operator, VectorPredicate d, VectorPredicate x, Vector u, Vector v) {
        greater(lane, d, u, v);
        combinePredicates(operator, false, d, d, x);
    }

    @Semantics({"V6_pred_{and|or}{|_n}", "V6_pred_{xor}(false)"})
    static void combinePredicates(
            Operator operator, boolean negated, VectorPredicate d, VectorPredicate s, VectorPredicate t) {
        for (int k = 0; k < d.chunks(); k++) {
            d.setChunk(k, operator.apply(s.chunk(k), negated ? ~t.chunk(k) : t.chunk(k)));
        }
    }

    @Semantics("V6_pred_not")
    static void notPredicate(VectorPredicate d, VectorPredicate s) {
        for (int k = 0; k < d.chunks(); k++) {
            d.setChunk(k, ~s.chunk(k));
        }
    }

    @Semantics("V6_pred_typecast")
    static void copyPredicate(VectorPredicate d, VectorPredicate s) {
        d.copyFrom(s);
    }

    /** {@code vsetq}: a count of a whole vector sets nothing. */
    @Semantics("V6_pred_scalar2")
    static void firstBytes(VectorPredicate d, int t) {
        setFirst(d, t & (d.bytes() - 1));
    }

    /** {@code vsetq2}: a count of zero sets everything. */
    @Semantics("V6_pred_scalar2v2")
    static void firstBytesOrAll(VectorPredicate d, int t) {
        setFirst(d, ((t - 1) & (d.bytes() - 1)) + 1);
    }

    private static void setFirst(VectorPredicate d, int count) {
        for (int k = 0; k < d.chunks(); k++) {
            int here = count - k * Long.SIZE;
            d.setChunk(k, here <= 0 ? 0 : here >= Long.SIZE ? -1 : (1L << here) - 1);
        }
    }

    @Semantics("V6_shuffeq{h=1|w=2}")
    static void shufflePredicates(int bits, VectorPredicate d, VectorPredicate s, VectorPredicate t) {
        long evens = bits == 1 ? 0x5555_5555_5555_5555L : 0x3333_3333_3333_3333L;
        for (int k = 0; k < d.chunks(); k++) {
            d.setChunk(k, Packed.select(evens, t.chunk(k), s.chunk(k) << bits));
        }
    }

    @Semantics("V6_vprefixq{b|h|w}")
    static void prefixSum(Lane lane, Vector d, VectorPredicate q) {
        int laneBytes = lane.bits / Byte.SIZE;
        int sum = 0;
        for (int i = 0; i < d.bytes(); i++) {
            sum += q.get(i) ? 1 : 0;
            lane.set(d, i / laneBytes, sum);
        }
    }
}
