package hvx.sim.semantics;

/** Scalar bit counts, bit fields and bit permutations. */
final class ScalarBits {
    private ScalarBits() {}

    @Semantics("S2_cl{0|1}")
    static int leading(int bit, int s) {
        return Integer.numberOfLeadingZeros(s ^ -bit);
    }

    @Semantics("S2_cl{0|1}p")
    static int leadingOfPair(int bit, long s) {
        return Long.numberOfLeadingZeros(s ^ -bit);
    }

    @Semantics("S2_ct{0|1}")
    static int trailing(int bit, int s) {
        return Integer.numberOfTrailingZeros(s ^ -bit);
    }

    @Semantics("S2_ct{0|1}p")
    static int trailingOfPair(int bit, long s) {
        return Long.numberOfTrailingZeros(s ^ -bit);
    }

    @Semantics("S2_clb")
    static int leadingSignBits(int s) {
        return leading(s >>> 31, s);
    }

    @Semantics("S2_clbp")
    static int leadingSignBitsOfPair(long s) {
        return leadingOfPair((int) (s >>> 63), s);
    }

    @Semantics("S4_clbaddi")
    static int addLeadingSignBits(int s, int immediate) {
        return leadingSignBits(s) + immediate;
    }

    @Semantics("S4_clbpaddi")
    static int addLeadingSignBitsOfPair(long s, int immediate) {
        return leadingSignBitsOfPair(s) + immediate;
    }

    @Semantics("S2_clbnorm")
    static int normalizationAmount(int s) {
        return s == 0 ? 0 : leadingSignBits(s) - 1;
    }

    @Semantics("S4_clbpnorm")
    static int normalizationAmountOfPair(long s) {
        return s == 0 ? 0 : leadingSignBitsOfPair(s) - 1;
    }

    @Semantics("S5_popcountp")
    static int countOnes(long s) {
        return Long.bitCount(s);
    }

    @Semantics("S4_parity")
    static int parity(int s, int t) {
        return Integer.bitCount(s & t) & 1;
    }

    @Semantics("S2_parityp")
    static int parityOfPairs(long s, long t) {
        return Long.bitCount(s & t) & 1;
    }

    @Semantics("S2_lfsp")
    static long feedbackShift(long s, long taps) {
        return s >>> 1 | (long) parityOfPairs(s, taps) << 63;
    }

    @Semantics({"S2_{set=or|toggle=xor}bit_i", "S2_{set=or|toggle=xor}bit_r", "memop_setbit(or)"})
    static int changeBit(Operator operator, int s, int bit) {
        return operator.apply(s, Shift.LSL.ofWord(1, bit));
    }

    @Semantics({"S2_clrbit_i", "S2_clrbit_r", "memop_clrbit"})
    static int clearBit(int s, int bit) {
        return s & ~Shift.LSL.ofWord(1, bit);
    }

    @Semantics("S2_mask")
    static int mask(int width, int offset) {
        return (int) (lowBits(width) << offset);
    }

    @Semantics({"A4_bitsplit", "A4_bitspliti"})
    static long split(int s, int bits) {
        return Packed.pair(s >>> bits, s & lowBits(bits & 31));
    }

    @Semantics({"S2_extractup(false)", "S4_extractp(true)"})
    static long extractFromPair(boolean signed, long s, int width, int offset) {
        long field = Shift.LSR.ofDoubleWord(s, offset) & lowBits(width);
        return signed ? field << -width >> -width : field;
    }

    @Semantics({"S2_extractu(false)", "S4_extract(true)"})
    static int extract(boolean signed, int s, int width, int offset) {
        return (int) extractFromPair(signed, Integer.toUnsignedLong(s), width, offset);
    }

    @Semantics({"S2_extractup_rp(false)", "S4_extractp_rp(true)"})
    static long extractFieldFromPair(boolean signed, long s, long field) {
        return extractFromPair(signed, s, width(field), (int) field);
    }

    @Semantics({"S2_extractu_rp(false)", "S4_extract_rp(true)"})
    static int extractField(boolean signed, int s, long field) {
        return extract(signed, s, width(field), (int) field);
    }

    @Semantics("S2_insertp")
    static long insertIntoPair(long x, long s, int width, int offset) {
        return Packed.select(lowBits(width) << offset, s << offset, x);
    }

    @Semantics("S2_insert")
    static int insert(int x, int s, int width, int offset) {
        return (int) insertIntoPair(x, s, width, offset);
    }

    /** A negative offset gives zero. */
    @Semantics("S2_insertp_rp")
    static long insertFieldIntoPair(long x, long s, long field) {
        int offset = Shift.LSL.leftDistance((int) field);
        return offset < 0 ? 0 : insertIntoPair(x, s, width(field), offset);
    }

    @Semantics("S2_insert_rp")
    static int insertField(int x, int s, long field) {
        return (int) insertFieldIntoPair(x, s, field);
    }

    /** Puts a field of {@code s} into an address, as the index of an element of {@code 1 << scale} bytes. */
    @Semantics("S2_tableidx{b=0|h=1|w=2|d=3}_goodsyntax")
    static int tableIndex(int scale, int x, int s, int width, int offset) {
        return insert(x, Shift.LSR.ofWord(s, offset), width, scale);
    }

    @Semantics("S2_tableidx{b=0|h=1|w=2|d=3}")
    static int rawTableIndex(int scale, int x, int s, int width, int offset) {
        return tableIndex(scale, x, s, width, offset + scale);
    }

    private static int width(long field) {
        return (int) (field >> 32) & 63;
    }

    private static long lowBits(int count) {
        return (1L << count) - 1;
    }

    @Semantics("S2_brev")
    static int reverse(int s) {
        return Integer.reverse(s);
    }

    @Semantics("S2_brevp")
    static long reversePair(long s) {
        return Long.reverse(s);
    }

    /** The low word gives the even bits and the high word the odd. */
    @Semantics("S2_interleave")
    static long interleave(long s) {
        long d = 0;
        for (int i = 0; i < Long.SIZE; i++) {
            d |= (s >> dealt(i) & 1) << i;
        }
        return d;
    }

    @Semantics("S2_deinterleave")
    static long deinterleave(long s) {
        long d = 0;
        for (int i = 0; i < Long.SIZE; i++) {
            d |= (s >> i & 1) << dealt(i);
        }
        return d;
    }

    private static int dealt(int bit) {
        return (bit & 1) * Integer.SIZE + (bit >> 1);
    }
}
