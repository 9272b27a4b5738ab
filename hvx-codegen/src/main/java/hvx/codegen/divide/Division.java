package hvx.codegen.divide;

import hvx.core.analysis.Bits;
import hvx.core.analysis.KnownBits;
import hvx.core.api.Target;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Value;
import hvx.core.meaning.Interval;

/**
 * A division or remainder, with what is known of it.
 *
 * @param signed whether an operand may be negative
 * @param bits the lane width to work in, which holds both operands
 */
record Division(Instruction instruction, boolean signed, int bits, Bits dividend, Bits divisor) {
    /** Both results, as vectors or as registers. The one that nothing uses is dead code. */
    record Results(Value quotient, Value remainder) {}

    /** The results at the division's own width, and how they were made. */
    record Lowered(Results results, String method) {}

    static boolean isOfVectors(Instruction instruction) {
        return instruction.opcode().divides() && Shapes.isVector(instruction) && KnownBits.covers(instruction.type());
    }

    static Division of(Instruction instruction, KnownBits known, Target target) {
        Bits dividend = known.of(instruction.operand(0));
        Bits divisor = known.of(instruction.operand(1));
        boolean signed = (instruction.is(Opcode.SDIV) || instruction.is(Opcode.SREM))
                && !(dividend.isNonNegative() && divisor.isNonNegative());
        int needed = signed
                ? Math.max(dividend.signedBits(), divisor.signedBits())
                : Math.max(dividend.unsignedBits(), divisor.unsignedBits());
        if (!Shapes.isVector(instruction)) {
            return new Division(instruction, signed, Math.max(Integer.SIZE, Shapes.laneFor(needed)), dividend, divisor);
        }
        int own = Shapes.laneFor(dividend.width());
        // Narrower lanes save nothing within one register, unless they spare an extension.
        boolean stays = own <= Integer.SIZE
                && Shapes.fitsRegister(instruction, target)
                && !Shapes.isExtension(instruction.operand(0));
        int least = Math.max(needed, divisor.isConstant() ? Math.min(own, Short.SIZE) : 1);
        return new Division(instruction, signed, stays ? own : Shapes.laneFor(least), dividend, divisor);
    }

    /** Gives the users the one that the instruction stands for. */
    void replaceBy(Results results) {
        boolean wantsRemainder = instruction.is(Opcode.UREM) || instruction.is(Opcode.SREM);
        instruction.replaceUsesWith(wantsRemainder ? results.remainder() : results.quotient());
    }

    Interval dividends() {
        return signed ? dividend.signed() : dividend.unsigned();
    }

    Interval divisors() {
        return signed ? divisor.signed() : divisor.unsigned();
    }

    /** Whether the least dividend over -1 is defined, and so needs a bit more than the working lanes have. */
    boolean mayOverflowLanes() {
        return signed
                && bits < dividend.width()
                && dividend.signedBits() == bits
                && divisors().contains(-1);
    }

    Magnitudes magnitudes() {
        Interval below = divisors().magnitude();
        return new Magnitudes(
                dividends().magnitude().max().longValue(),
                Math.max(1, below.min().longValue()),
                below.max().longValue());
    }

    /** Bounds on the operands without their signs, for lanes of at most 32 bits. */
    record Magnitudes(long greatestDividend, long leastDivisor, long greatestDivisor) {
        Magnitudes either(Magnitudes other) {
            return new Magnitudes(
                    Math.max(greatestDividend, other.greatestDividend),
                    Math.min(leastDivisor, other.leastDivisor),
                    Math.max(greatestDivisor, other.greatestDivisor));
        }
    }
}
