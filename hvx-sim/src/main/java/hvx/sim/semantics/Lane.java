package hvx.sim.semantics;

/** An integer lane type, named as in the syntax. Values are widened to {@code long} by the type's own sign rule. */
enum Lane {
    B(8, true) {
        @Override
        long get(Vector vector, int i) {
            return vector.signedByte(i);
        }

        @Override
        long of(long packed, int i) {
            return (byte) (packed >> (i << 3));
        }
    },
    UB(8, false) {
        @Override
        long get(Vector vector, int i) {
            return vector.unsignedByte(i);
        }

        @Override
        long of(long packed, int i) {
            return packed >> (i << 3) & 0xff;
        }
    },
    H(16, true) {
        @Override
        long get(Vector vector, int i) {
            return vector.half(i);
        }

        @Override
        long of(long packed, int i) {
            return (short) (packed >> (i << 4));
        }
    },
    UH(16, false) {
        @Override
        long get(Vector vector, int i) {
            return vector.unsignedHalf(i);
        }

        @Override
        long of(long packed, int i) {
            return packed >> (i << 4) & 0xffff;
        }
    },
    W(32, true) {
        @Override
        long get(Vector vector, int i) {
            return vector.word(i);
        }

        @Override
        long of(long packed, int i) {
            return (int) (packed >> (i << 5));
        }
    },
    UW(32, false) {
        @Override
        long get(Vector vector, int i) {
            return Integer.toUnsignedLong(vector.word(i));
        }

        @Override
        long of(long packed, int i) {
            return packed >> (i << 5) & 0xffff_ffffL;
        }
    };

    final int bits;
    final boolean signed;

    /** How many lanes a {@code long} holds. */
    final int perLong;

    /** All the bits of the first lane. */
    final long mask;

    /** The lowest bit of each lane of a {@code long}. */
    final long ones;

    /** The highest bit of each lane of a {@code long}. */
    final long tops;

    private final int extension;
    private final long min;
    private final long max;

    Lane(int bits, boolean signed) {
        this.bits = bits;
        this.signed = signed;
        perLong = Long.SIZE / bits;
        mask = (1L << bits) - 1;
        ones = Long.divideUnsigned(-1, mask);
        tops = ones << (bits - 1);
        extension = signed ? -1 : (int) mask;
        max = signed ? mask >> 1 : mask;
        min = signed ? ~max : 0;
    }

    abstract long get(Vector vector, int i);

    /** Lane {@code i} of a {@code long}, counting round and round. */
    abstract long of(long packed, int i);

    /** Byte {@code i} of a word, by this type's sign rule. Unlike {@link #of} it needs no dispatch, so loops vectorize. */
    int byteOf(int word, int i) {
        return word << (24 - 8 * i) >> 24 & extension;
    }

    /** Like {@link #byteOf}, for halves. */
    int halfOf(int word, int i) {
        return word << (16 - 16 * i) >> 16 & extension;
    }

    void set(Vector vector, int i, long value) {
        if (bits == Byte.SIZE) {
            vector.setByte(i, (int) value);
        } else if (bits == Short.SIZE) {
            vector.setHalf(i, (int) value);
        } else {
            vector.setWord(i, (int) value);
        }
    }

    /** A {@code long} with the value's low bits in lane {@code i}, and zero elsewhere. */
    long at(int i, long value) {
        return (value & mask) << (i * bits);
    }

    /** A {@code long} with the value's low bits in every lane. */
    long splat(long value) {
        return (value & mask) * ones;
    }

    int count(Vector vector) {
        return vector.doubleWords() * perLong;
    }

    long saturate(long value) {
        return value < min ? min : value > max ? max : value;
    }

    /** Saturates each lane of a {@code long} of twice this width, and leaves the results in the even lanes. */
    long saturateEach(Lane from, long packed) {
        long negative = from.signed ? Packed.whereTop(from, packed) : 0;
        long outside = Packed.whereNonzero(from, (signed ? packed ^ negative : packed) & from.splat(~max));
        return Packed.select(signed ? outside : outside | negative, from.splat(max) ^ negative, packed);
    }

    /** The signed type of twice the width. */
    Lane wider() {
        return bits == Byte.SIZE ? H : W;
    }
}
