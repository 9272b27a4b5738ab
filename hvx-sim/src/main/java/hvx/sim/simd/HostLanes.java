package hvx.sim.simd;

import static hvx.sim.simd.Formula.HostOperator.ADD;
import static hvx.sim.simd.Formula.HostOperator.AND;
import static hvx.sim.simd.Formula.HostOperator.ASHR;
import static hvx.sim.simd.Formula.HostOperator.LSHL;
import static hvx.sim.simd.Formula.HostOperator.LSHR;
import static hvx.sim.simd.Formula.HostOperator.MAX;
import static hvx.sim.simd.Formula.HostOperator.MIN;
import static hvx.sim.simd.Formula.HostOperator.OR;
import static hvx.sim.simd.Formula.HostOperator.SUB;
import static hvx.sim.simd.Formula.HostOperator.XOR;

import hvx.core.meaning.LaneExpr;
import hvx.core.meaning.LaneExpr.Constant;
import hvx.sim.simd.Formula.HostOperator;

/** Arithmetic on the host's lanes of one type, in terms of the wrapping and signed operators that it has. */
record HostLanes(int bits, boolean isSigned) {
    Formula apply(HostOperator operator, Formula a, Formula b) {
        return new Formula.Binary(operator, bits, a, b);
    }

    Formula splat(long value) {
        return new Formula.Splat(bits, Constant.of(value));
    }

    Formula not(Formula a) {
        boolean isNot = a instanceof Formula.Binary xor
                && xor.operator() == XOR
                && xor.right().equals(splat(-1));
        return isNot ? ((Formula.Binary) a).left() : apply(XOR, a, splat(-1));
    }

    Formula min(Formula a, Formula b) {
        return biased(apply(MIN, biased(a), biased(b)));
    }

    Formula max(Formula a, Formula b) {
        return biased(apply(MAX, biased(a), biased(b)));
    }

    Formula shiftLeft(Formula a, LaneExpr distance) {
        return shift(LSHL, a, distance);
    }

    Formula shiftRight(Formula a, LaneExpr distance) {
        return shift(isSigned ? ASHR : LSHR, a, distance);
    }

    /** Adds the last bit shifted out. */
    Formula round(Formula a, LaneExpr distance) {
        return apply(ADD, shiftRight(a, distance), apply(AND, shiftRight(apply(ADD, a, a), distance), splat(1)));
    }

    /** Some bits of each lane, extended by this type's sign rule. */
    Formula field(Formula a, int start, int width) {
        if (isSigned || start + width == bits) {
            return shiftRight(shiftLeft(a, Constant.of(bits - start - width)), Constant.of(bits - width));
        }
        return apply(AND, shiftRight(a, Constant.of(start)), splat((1L << width) - 1));
    }

    /** All ones in the lanes that are not zero. */
    Formula whereNonzero(Formula a) {
        return apply(MAX, apply(OR, a, apply(SUB, splat(0), a)), splat(-1));
    }

    Formula whereLess(Formula a, Formula b) {
        return whereNonzero(apply(XOR, apply(MAX, biased(a), biased(b)), biased(a)));
    }

    Formula select(Formula mask, Formula set, Formula clear) {
        if (set.equals(splat(0))) {
            return apply(AND, clear, not(mask));
        }
        return clear.equals(splat(0))
                ? apply(AND, set, mask)
                : apply(XOR, clear, apply(AND, apply(XOR, set, clear), mask));
    }

    /** Limits the second term to the room that the first leaves. */
    Formula addSaturating(Formula a, Formula b) {
        if (!isSigned) {
            return apply(ADD, a, min(b, not(a)));
        }
        Formula below = apply(SUB, splat(top()), min(a, splat(0)));
        Formula above = apply(SUB, splat(~top()), max(a, splat(0)));
        return apply(ADD, a, max(below, min(b, above)));
    }

    Formula subtractSaturating(Formula a, Formula b) {
        if (!isSigned) {
            return apply(SUB, max(a, b), b);
        }
        Formula below = apply(SUB, max(a, splat(-1)), splat(~top()));
        Formula above = apply(SUB, min(a, splat(-1)), splat(top()));
        return apply(SUB, a, max(below, min(b, above)));
    }

    /** {@code (a + b) >> 1}, or {@code (a + b + 1) >> 1}. */
    Formula average(boolean rounds, Formula a, Formula b) {
        Formula halfOfDiffering = shiftRight(apply(XOR, a, b), Constant.of(1));
        return rounds ? apply(SUB, apply(OR, a, b), halfOfDiffering) : apply(ADD, apply(AND, a, b), halfOfDiffering);
    }

    private Formula shift(HostOperator operator, Formula a, LaneExpr distance) {
        return distance.range().bits() == 0 ? a : new Formula.Shift(operator, bits, a, distance);
    }

    /** Flipping the top bit turns the unsigned order into the signed one, and back. */
    private Formula biased(Formula a) {
        if (!isSigned && a instanceof Formula.Splat splat && splat.value() instanceof Constant constant) {
            return splat(constant.value().longValue() ^ top());
        }
        return isSigned ? a : apply(XOR, a, splat(top()));
    }

    private long top() {
        return -1L << (bits - 1);
    }
}
