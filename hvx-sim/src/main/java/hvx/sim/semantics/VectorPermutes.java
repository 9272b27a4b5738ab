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
        int half = from.count(d);
        for (int i = 0; i < half; i++) {
            to.set(d, i, to.saturate(from.get(v, i)));
            to.set(d, half + i, to.saturate(from.get(u, i)));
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
        long evenBlocks = Packed.byteMask(blockBytes == 1 ? 0x55 : blockBytes == 2 ? 0x33 : 0x0f);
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

    /** A butterfly network. Each result byte is traced back through the stages to its source. */
    @Semantics("V6_v{|r}delta")
    static void delta(boolean reverse, Vector d, Vector u, Vector control) {
        int size = d.bytes();
        for (int i = 0; i < size; i++) {
            int source = i;
            for (int step = 1, mirrored = size >> 1; step < size; step <<= 1, mirrored >>= 1) {
                source ^= control.signedByte(source) & (reverse ? mirrored : step);
            }
            d.setByte(i, u.signedByte(source));
        }
    }
}
