package hvx.sim.simd;

import hvx.sim.simd.Formula.Distance;
import java.util.Locale;

/** An integer lane, and arithmetic on it in terms of the wrapping and signed operators that every JDK has. */
enum LaneType {
    B(8, true),
    UB(8, false),
    H(16, true),
    UH(16, false),
    W(32, true),
    UW(32, false);

    final int bits;
    private final boolean isSigned;

    LaneType(int bits, boolean isSigned) {
        this.bits = bits;
        this.isSigned = isSigned;
    }

    static Formula bitwise(String operator, Formula a, Formula b) {
        return B.apply(operator, a, b);
    }

    /** The type of twice the width, with the same sign rule. */
    LaneType wider() {
        if (bits == Byte.SIZE) {
            return isSigned ? H : UH;
        }
        return isSigned ? W : UW;
    }

    Formula apply(String operator, Formula a, Formula b) {
        return new Formula.Binary(operator, bits, a, b);
    }

    Formula splat(int value) {
        return new Formula.Splat(bits, value);
    }

    Formula add(Formula a, Formula b) {
        return apply("ADD", a, b);
    }

    Formula subtract(Formula a, Formula b) {
        return apply("SUB", a, b);
    }

    Formula multiply(Formula a, Formula b) {
        return apply("MUL", a, b);
    }

    Formula not(Formula a) {
        return apply("XOR", a, splat(-1));
    }

    Formula min(Formula a, Formula b) {
        return biased(apply("MIN", biased(a), biased(b)));
    }

    Formula max(Formula a, Formula b) {
        return biased(apply("MAX", biased(a), biased(b)));
    }

    Formula shiftLeft(Formula a, Distance distance) {
        return new Formula.Shift("LSHL", bits, a, distance);
    }

    Formula shiftRight(Formula a, Distance distance) {
        return new Formula.Shift(isSigned ? "ASHR" : "LSHR", bits, a, distance);
    }

    /** Adds the last bit shifted out. */
    Formula shiftRightRounding(Formula a, Distance distance) {
        return add(shiftRight(a, distance), apply("AND", shiftRight(add(a, a), distance), splat(1)));
    }

    /** Limits the second term to the room that the first leaves. */
    Formula addSaturating(Formula a, Formula b) {
        if (!isSigned) {
            return add(a, min(b, not(a)));
        }
        return add(
                a,
                max(subtract(splat(lowest()), min(a, splat(0))), min(b, subtract(splat(highest()), max(a, splat(0))))));
    }

    Formula subtractSaturating(Formula a, Formula b) {
        if (!isSigned) {
            return subtract(max(a, b), b);
        }
        return subtract(
                a,
                max(
                        subtract(max(a, splat(-1)), splat(highest())),
                        min(b, subtract(min(a, splat(-1)), splat(lowest())))));
    }

    Formula average(boolean rounds, Formula a, Formula b) {
        Formula halfOfDiffering = shiftRight(apply("XOR", a, b), Distance.of(1));
        return rounds ? subtract(apply("OR", a, b), halfOfDiffering) : add(apply("AND", a, b), halfOfDiffering);
    }

    /** The even (0) or the odd (1) lanes, each extended to twice its width. */
    Formula widen(int parity, Formula a) {
        Distance distance = Distance.of(bits);
        if (parity == 0 && !isSigned) {
            return wider().apply("AND", a, wider().splat(highest()));
        }
        return wider().shiftRight(parity == 0 ? wider().shiftLeft(a, distance) : a, distance);
    }

    /** Takes the low halves of wide lanes, and makes them the even and the odd lanes of this type. */
    Formula interleave(Formula even, Formula odd) {
        LaneType wide = wider();
        return wide.apply(
                "OR", wide.apply("AND", even, wide.splat((1 << bits) - 1)), wide.shiftLeft(odd, Distance.of(bits)));
    }

    /** Clamps each lane to the range of a narrower type. */
    Formula saturate(LaneType narrow, Formula a) {
        Formula capped = min(a, splat(narrow.highest()));
        return isSigned ? max(capped, splat(narrow.lowest())) : capped;
    }

    /** The suffix that names of operations have. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Flipping the top bit turns the unsigned order into the signed one, and back. */
    private Formula biased(Formula a) {
        int top = isSigned ? 0 : -1 << (bits - 1);
        if (a instanceof Formula.Splat constant) {
            return splat(constant.value() ^ top);
        }
        return isSigned ? a : apply("XOR", a, splat(top));
    }

    private int lowest() {
        return isSigned ? -1 << (bits - 1) : 0;
    }

    private int highest() {
        return isSigned ? ~lowest() : -1 >>> (Integer.SIZE - bits);
    }
}
