package hvx.sim.semantics;

/** HVX operations that move lanes. Of two sources, {@code v} is the lower and {@code u} the upper. */
final class VectorPermutes {
    private VectorPermutes() {}

    @Semantics({"V6_valignb", "V6_valignbi"})
    static void align(Vector d, Vector u, Vector v, int t) {
        window(d, u, v, t & (d.bytes() - 1));
    }

    @Semantics({"V6_vlalignb", "V6_vlalignbi"})
    static void alignLeft(Vector d, Vector u, Vector v, int t) {
        window(d, u, v, d.bytes() - (t & (d.bytes() - 1)));
    }

    @Semantics("V6_vror")
    static void rotate(Vector d, Vector u, int t) {
        align(d, u, u, t);
    }

    private static void window(Vector d, Vector u, Vector v, int start) {
        int fromLower = d.bytes() - start;
        System.arraycopy(v.array(), start, d.array(), 0, fromLower);
        System.arraycopy(u.array(), 0, d.array(), fromLower, start);
    }

    @Semantics({"V6_vshuff{e=false|o=true}{b}", "V6_vshuf{e=false|o=true}{h}"})
    static void shuffleAlternate(boolean odd, Lane lane, Vector d, Vector u, Vector v) {
        for (int i = 0; i < d.doubleWords(); i++) {
            d.setDoubleWord(i, Packed.shuffle(lane, odd, u.doubleWord(i), v.doubleWord(i)));
        }
    }

    @Semantics("V6_vshufoe{b|h}")
    static void shuffleOddAndEven(Lane lane, VectorPair d, Vector u, Vector v) {
        shuffleAlternate(false, lane, d.lo(), u, v);
        shuffleAlternate(true, lane, d.hi(), u, v);
    }

    /** Interleaves the two halves of a vector. */
    @Semantics("V6_vshuff{b=ub|h=uh}")
    static void shuffle(Lane lane, Vector d, Vector u) {
        int half = d.doubleWords();
        for (int i = 0; i < half; i++) {
            d.setDoubleWord(i, Packed.widen(lane, u.word(i)) | Packed.widen(lane, u.word(half + i)) << lane.bits);
        }
    }

    /** Even lanes to the lower half, odd lanes to the upper. */
    @Semantics("V6_vdeal{b|h}")
    static void deal(Lane lane, Vector d, Vector u) {
        int half = d.doubleWords();
        for (int i = 0; i < half; i++) {
            d.setWord(i, Packed.narrow(lane, false, u.doubleWord(i)));
            d.setWord(half + i, Packed.narrow(lane, true, u.doubleWord(i)));
        }
    }

    @Semantics("V6_vdealb4w")
    static void dealEvenBytes(Vector d, Vector u, Vector v) {
        int quarter = d.words();
        for (int i = 0; i < quarter; i++) {
            d.setByte(i, v.signedByte(4 * i));
            d.setByte(quarter + i, v.signedByte(4 * i + 2));
            d.setByte(2 * quarter + i, u.signedByte(4 * i));
            d.setByte(3 * quarter + i, u.signedByte(4 * i + 2));
        }
    }

    @Semantics("V6_vpack{e=false|o=true}{b|h}")
    static void pack(boolean odd, Lane lane, Vector d, Vector u, Vector v) {
        int half = d.doubleWords();
        for (int i = 0; i < half; i++) {
            d.setWord(i, Packed.narrow(lane, odd, v.doubleWord(i)));
            d.setWord(half + i, Packed.narrow(lane, odd, u.doubleWord(i)));
        }
    }

    @Semantics({"V6_vpack{h}{b|ub}_sat", "V6_vpack{w}{h|uh}_sat"})
    static void packSaturating(Lane from, Lane to, Vector d, Vector u, Vector v) {
        int half = d.doubleWords();
        for (int i = 0; i < half; i++) {
            d.setWord(i, Packed.narrow(to, false, to.saturateEach(from, v.doubleWord(i))));
            d.setWord(half + i, Packed.narrow(to, false, to.saturateEach(from, u.doubleWord(i))));
        }
    }

    /** Widens lanes in order. */
    @Semantics("V6_vunpack{b|ub|h|uh}")
    static void unpack(Lane lane, VectorPair d, Vector u) {
        int half = u.doubleWords();
        for (int i = 0; i < half; i++) {
            d.lo().setDoubleWord(i, Packed.widen(lane, u.word(i)));
            d.hi().setDoubleWord(i, Packed.widen(lane, u.word(half + i)));
        }
    }

    @Semantics("V6_vunpacko{b=ub|h=uh}")
    static void unpackIntoOdd(Lane lane, VectorPair d, VectorPair x, Vector u) {
        int half = u.doubleWords();
        for (int i = 0; i < half; i++) {
            d.lo().setDoubleWord(i, x.lo().doubleWord(i) | Packed.widen(lane, u.word(i)) << lane.bits);
            d.hi().setDoubleWord(i, x.hi().doubleWord(i) | Packed.widen(lane, u.word(half + i)) << lane.bits);
        }
    }

    /** Widens even lanes into the lower vector and odd lanes into the upper. */
    @Semantics("V6_v{sb=b|zb=ub|sh=h|zh=uh}")
    static void extend(Lane lane, VectorPair d, Vector u) {
        for (int i = 0; i < u.doubleWords(); i++) {
            d.lo().setDoubleWord(i, Packed.extendEven(lane, u.doubleWord(i)));
            d.hi().setDoubleWord(i, Packed.extendEven(lane, u.doubleWord(i) >>> lane.bits));
        }
    }

    @Semantics("V6_v{shuff=false|deal=true}vdd")
    static void transposeIntoPair(boolean largestFirst, VectorPair d, Vector u, Vector v, int t) {
        transpose(largestFirst, d.hi(), d.lo(), u, v, t);
    }

    /** Each bit of {@code t} asks for one round of 2 by 2 transposes, on blocks of that many bytes. */
    @Semantics(value = "V6_v{shuff=false|deal=true}", results = 2)
    static void transpose(boolean largestFirst, Vector upper, Vector lower, Vector u, Vector v, int t) {
        upper.copyFrom(u);
        lower.copyFrom(v);
        int rounds = t & (u.bytes() - 1);
        while (rounds != 0) {
            int block = largestFirst ? Integer.highestOneBit(rounds) : Integer.lowestOneBit(rounds);
            rounds -= block;
            if (block < Long.BYTES) {
                transposeSmallBlocks(upper, lower, block);
            } else {
                transposeLargeBlocks(upper, lower, block / Long.BYTES);
            }
        }
    }

    private static void transposeSmallBlocks(Vector upper, Vector lower, int blockBytes) {
        int bits = blockBytes * Byte.SIZE;
        long evenBlocks = evenBlocks(blockBytes);
        for (int i = 0; i < upper.doubleWords(); i++) {
            long change = (upper.doubleWord(i) ^ lower.doubleWord(i) >>> bits) & evenBlocks;
            upper.setDoubleWord(i, upper.doubleWord(i) ^ change);
            lower.setDoubleWord(i, lower.doubleWord(i) ^ change << bits);
        }
    }

    private static void transposeLargeBlocks(Vector upper, Vector lower, int blockDoubleWords) {
        for (int i = 0; i < upper.doubleWords(); i++) {
            if ((i & blockDoubleWords) == 0) {
                long moved = upper.doubleWord(i);
                upper.setDoubleWord(i, lower.doubleWord(i + blockDoubleWords));
                lower.setDoubleWord(i + blockDoubleWords, moved);
            }
        }
    }

    /** A butterfly network: at each stage a byte takes the one at that distance, if its control has that bit. */
    @Semantics("V6_v{|r}delta")
    static void delta(boolean reverse, Vector d, Vector u, Vector control) {
        d.copyFrom(u);
        for (int stage = 1; stage < d.bytes(); stage <<= 1) {
            int distance = reverse ? stage : d.bytes() / 2 / stage;
            if (distance < Long.BYTES) {
                exchangeNear(d, control, distance);
            } else {
                exchangeFar(d, control, distance);
            }
        }
    }

    private static void exchangeNear(Vector d, Vector control, int distance) {
        int bits = distance * Byte.SIZE;
        long evenBlocks = evenBlocks(distance);
        for (int i = 0; i < d.doubleWords(); i++) {
            long own = d.doubleWord(i);
            long other = Packed.select(evenBlocks, own >>> bits, own << bits);
            d.setDoubleWord(i, Packed.select(whereAsked(control, i, distance), other, own));
        }
    }

    private static void exchangeFar(Vector d, Vector control, int distance) {
        int apart = distance / Long.BYTES;
        for (int i = 0; i < d.doubleWords(); i++) {
            if ((i & apart) == 0) {
                long lower = d.doubleWord(i);
                long upper = d.doubleWord(i + apart);
                d.setDoubleWord(i, Packed.select(whereAsked(control, i, distance), upper, lower));
                d.setDoubleWord(i + apart, Packed.select(whereAsked(control, i + apart, distance), lower, upper));
            }
        }
    }

    private static long whereAsked(Vector control, int i, int distance) {
        return Packed.whereTop(Lane.B, control.doubleWord(i) << (7 - Integer.numberOfTrailingZeros(distance)));
    }

    private static long evenBlocks(int blockBytes) {
        return Packed.byteMask(blockBytes == 1 ? 0x55 : blockBytes == 2 ? 0x33 : 0x0f);
    }
}
