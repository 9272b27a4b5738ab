package hvx.codegen.divide;

import hvx.codegen.emit.Estimates;
import hvx.codegen.emit.LaneOps;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;
import java.util.ArrayList;
import java.util.List;

/**
 * Divides unsigned halves or words by long division in a great radix. Each step multiplies what remains by an estimate
 * of the reciprocal, which is never too great, and so takes off 7 or 12 bits of the quotient. The operands' bounds say
 * how many steps leave less than twice the divisor.
 *
 * @param reciprocal about 2^(15 + shift) / divisor, in the top half of each lane
 * @param shift the place of the divisor's leading bit
 */
record RadixDivider(Plan plan, Value divisor, Value negated, Value reciprocal, Value shift) implements Divider {
    private static final long HALF = 1 << Short.SIZE;

    /**
     * @param fine whether the estimate has its second round
     * @param quotients for each step, a bound on the quotient that remains before it
     */
    record Plan(int bits, Division.Magnitudes bounds, boolean fine, List<Double> quotients) {
        /** A round of the estimate costs less than a step. */
        static Plan of(int bits, Division.Magnitudes bounds) {
            Plan rough = of(bits, bounds, false);
            Plan fine = of(bits, bounds, true);
            return fine.steps() < rough.steps() ? fine : rough;
        }

        private static Plan of(int bits, Division.Magnitudes bounds, boolean fine) {
            Plan plan = new Plan(bits, bounds, fine, List.of());
            List<Double> quotients = new ArrayList<>();
            double error = fine ? Estimates.FINE_ERROR : Estimates.ROUGH_ERROR;
            for (double left = plan.greatestQuotient(); left >= 2; ) {
                // Flooring loses less than one, and halving the dividend two more.
                double loss = !quotients.isEmpty() ? 1 : plan.startsCoarse() ? HALF : plan.halvesFirst() ? 3 : 1;
                quotients.add(left);
                left = left * error + loss;
            }
            return new Plan(bits, bounds, fine, List.copyOf(quotients));
        }

        int steps() {
            return quotients.size();
        }

        double greatestQuotient() {
            return (double) bounds.greatestDividend() / bounds.leastDivisor();
        }

        boolean usesSignBit() {
            return bounds.greatestDividend() >= 1L << (bits - 1);
        }

        /** Words have only signed multiplies. */
        boolean halvesFirst() {
            return bits == Integer.SIZE && usesSignBit();
        }

        /** Where three steps are needed anyway, the first may drop its low half, and then multiplies cheaply. */
        boolean startsCoarse() {
            return !usesSignBit() && greatestQuotient() * Estimates.FINE_ERROR * Estimates.FINE_ERROR > 1;
        }
    }

    static RadixDivider prepare(LaneOps ops, Value divisor, Plan plan) {
        Value toFraction = ops.sub(1, ops.leadingZeros(divisor));
        Value reciprocal = Estimates.reciprocal(ops, ops.lshr(divisor, toFraction), plan.fine());
        return new RadixDivider(plan, divisor, ops.sub(0, divisor), reciprocal, ops.add(toFraction, ops.bits() - 2));
    }

    @Override
    public Division.Results divide(LaneOps ops, Value dividend) {
        Value quotient = ops.splat(0);
        Value remainder = dividend;
        for (int step = 0; step < plan.steps(); step++) {
            Value digit = ops.bits() == Short.SIZE ? halfDigit(ops, remainder) : wordDigit(ops, remainder, step);
            if (step == 0 && plan.startsCoarse()) {
                remainder = ops.add(remainder, ops.hvx().op(HexagonOp.V6_vmpyieoh, negated, digit));
                digit = ops.and(digit, -HALF);
            } else {
                remainder = reduced(ops, remainder, digit, plan.quotients().get(step));
            }
            quotient = step == 0 ? digit : ops.add(quotient, digit);
        }
        return Divider.corrected(ops, quotient, remainder, divisor);
    }

    /** The cheaper multiply rounds, but by less than the gap between two quotients. */
    private Value halfDigit(LaneOps ops, Value remainder) {
        return ops.lshr(
                plan.usesSignBit()
                        ? ops.mulHighUnsigned(remainder, ops.add(reciprocal, reciprocal))
                        : ops.mulFractions(remainder, reciprocal),
                shift);
    }

    private Value wordDigit(LaneOps ops, Value remainder, int step) {
        if (step == 0 && plan.halvesFirst()) {
            return ops.lshr(ops.mulByHighHalf(ops.lshr(remainder, 1), reciprocal), ops.add(shift, -1));
        }
        // After the first step only a huge divisor leaves the sign bit set, and then less than twice itself.
        boolean mayLookNegative = plan.halvesFirst() && plan.bounds().greatestDivisor() > 1 << 30;
        return ops.lshr(ops.mulByHighHalf(mayLookNegative ? ops.max(remainder, 0) : remainder, reciprocal), shift);
    }

    private Value reduced(LaneOps ops, Value remainder, Value digit, double greatestDigit) {
        if (ops.bits() == Short.SIZE) {
            return ops.hvx().op(HexagonOp.V6_vmpyih_acc, remainder, digit, negated);
        } else if (greatestDigit < HALF) {
            return ops.hvx().op(HexagonOp.V6_vmpyiewuh_acc, remainder, negated, digit);
        } else if (plan.bounds().greatestDivisor() <= HALF / 2) {
            return ops.hvx().op(HexagonOp.V6_vmpyiewh_acc, remainder, digit, negated);
        }
        return ops.add(remainder, ops.mulLow(digit, negated));
    }
}
