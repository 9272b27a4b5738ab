package hvx.sim.semantics;

/**
 * HVX table lookups. A table of 256 entries is searched one segment at a time: an index outside the chosen segment
 * gives zero, unless {@code :nomatch} forces it inside. A vector holds its entries interleaved, in two planes.
 */
final class VectorLookups {
    private VectorLookups() {}

    @Semantics({"V6_vlutvvb{|_nm}", "V6_vlutvvbi(false)"})
    static void lookUpBytes(boolean anySegment, Vector d, Vector indexes, Vector table, int t) {
        int segment = (t & 7) << 5;
        int plane = plane(table, t);
        for (int i = 0; i < d.bytes(); i++) {
            int index = indexes.unsignedByte(i);
            int entry = (segment | (index & 0x1f)) & (table.halves() - 1);
            d.setByte(i, anySegment || (index & 0xe0) == segment ? table.signedByte(2 * entry + plane) : 0);
        }
    }

    @Semantics({"V6_vlutvvb_oracc", "V6_vlutvvb_oracci"})
    static void accumulateBytes(Vector d, Vector x, Vector indexes, Vector table, int t) {
        lookUpBytes(false, d, indexes, table, t);
        VectorLogic.bitwise(Operator.OR, d, d, x);
    }

    @Semantics({"V6_vlutvwh{|_nm}", "V6_vlutvwhi(false)"})
    static void lookUpHalves(boolean anySegment, VectorPair d, Vector indexes, Vector table, int t) {
        int segment = (t & 15) << 4;
        int plane = plane(table, t);
        for (int i = 0; i < indexes.bytes(); i++) {
            int index = indexes.unsignedByte(i);
            int entry = (segment | (index & 0x0f)) & (table.words() - 1);
            d.holding(i).setHalf(i >> 1, anySegment || (index & 0xf0) == segment ? table.half(2 * entry + plane) : 0);
        }
    }

    @Semantics({"V6_vlutvwh_oracc", "V6_vlutvwh_oracci"})
    static void accumulateHalves(VectorPair d, VectorPair x, Vector indexes, Vector table, int t) {
        lookUpHalves(false, d, indexes, table, t);
        VectorLogic.bitwise(Operator.OR, d.lo(), d.lo(), x.lo());
        VectorLogic.bitwise(Operator.OR, d.hi(), d.hi(), x.hi());
    }

    /** A plane holds one segment for every 64 bytes of the vector. */
    private static int plane(Vector table, int t) {
        return (t & (table.bytes() / 64)) == 0 ? 0 : 1;
    }

    @Semantics("V6_vlut4")
    static void lookUpByTopBits(Vector d, Vector u, long table) {
        for (int i = 0; i < d.halves(); i++) {
            d.setHalf(i, (int) Lane.H.of(table, u.unsignedHalf(i) >> 14));
        }
    }

    /** One step of a piecewise polynomial, whose coefficient the top bits of {@code u} choose. */
    @Semantics({"V6_vmpahhsat(add,h)", "V6_vmp{a=add|s=sub}uhuhsat(uh)"})
    static void multiplyAndAddEntry(Operator operator, Lane lane, Vector d, Vector x, Vector u, long table) {
        for (int i = 0; i < d.halves(); i++) {
            long product = (x.half(i) * lane.get(u, i)) << (lane.signed ? 1 : 0);
            long entry = lane.of(table, u.unsignedHalf(i) >> 14);
            d.setHalf(i, (int) Lane.H.saturate(operator.apply(product, entry << 15) >> 16));
        }
    }
}
