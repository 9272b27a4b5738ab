package hvx.sim.semantics;

/** Scalar SIMD operations that move, widen or narrow lanes. */
final class ScalarPermutes {
    private ScalarPermutes() {}

    @Semantics("A2_swiz")
    static int reverseBytes(int s) {
        return Integer.reverseBytes(s);
    }

    @Semantics("S2_vsplatrb")
    static int splatByte(int s) {
        return (int) Lane.B.splat(s);
    }

    @Semantics({"S6_vsplatr{b}p", "S2_vsplatr{h}"})
    static long splat(Lane lane, int s) {
        return lane.splat(s);
    }

    @Semantics("S2_v{sxtbh=b|zxtbh=ub|sxthw=h|zxthw=uh}")
    static long widen(Lane lane, int s) {
        return Packed.widen(lane, s);
    }

    @Semantics("S2_packhl")
    static long interleaveHalves(int s, int t) {
        return Packed.widen(Lane.UH, s) << 16 | Packed.widen(Lane.UH, t);
    }

    @Semantics("S2_shuff{e=false|o=true}{b|h}")
    static long shuffle(boolean odd, Lane lane, long high, long low) {
        return Packed.shuffle(lane, odd, high, low);
    }

    @Semantics("S2_vtrun{e=false|o=true}hb")
    static int truncate(boolean odd, long s) {
        return Packed.narrow(Lane.B, odd, s);
    }

    @Semantics({"S2_vtrun{e=false|o=true}w{h}", "S6_vtrun{e=false|o=true}h{b}_ppp"})
    static long truncateBoth(boolean odd, Lane to, long high, long low) {
        return Packed.pair(Packed.narrow(to, odd, high), Packed.narrow(to, odd, low));
    }

    @Semantics({"S2_valignib", "S2_valignrb"})
    static long align(long high, long low, int bytes) {
        int bits = (bytes & 7) * Byte.SIZE;
        return bits == 0 ? low : low >>> bits | high << -bits;
    }

    @Semantics({"S2_vspliceib", "S2_vsplicerb"})
    static long splice(long low, long high, int bytes) {
        int bits = (bytes & 7) * Byte.SIZE;
        return Packed.select(-1L << bits, high << bits, low);
    }

    @Semantics({"S2_vsat{h}{b|ub}_nopack", "S2_vsat{w}{h|uh}_nopack"})
    static long saturateInPlace(Lane from, Lane to, Status status, long s) {
        long d = 0;
        for (int i = 0; i < from.perLong; i++) {
            d |= from.at(i, status.saturate(to, from.of(s, i)));
        }
        return d;
    }

    @Semantics({"S2_vsat{h}{b|ub}", "S2_vsat{w}{h|uh}"})
    static int saturateAndPack(Lane from, Lane to, Status status, long s) {
        return Packed.narrow(to, false, saturateInPlace(from, to, status, s));
    }

    @Semantics("S2_svsath{b|ub}")
    static int saturateAndPackWord(Lane to, Status status, int s) {
        return saturateAndPack(Lane.H, to, status, Integer.toUnsignedLong(s));
    }

    @Semantics("S2_vrndpackwh{|s}")
    static int roundAndPack(boolean saturate, Status status, long s) {
        return Packed.narrow(Lane.H, true, ScalarLanes.add(Lane.W, saturate, status, s, Lane.W.splat(0x8000)));
    }
}
