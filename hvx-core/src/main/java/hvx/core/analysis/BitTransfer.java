package hvx.core.analysis;

import hvx.core.ir.Intrinsic;
import hvx.core.ir.Opcode;
import hvx.core.meaning.Interval;
import java.math.BigInteger;
import java.util.List;

/** What is known of an integer operation's result, given what is known of its operands. */
final class BitTransfer {
    private BitTransfer() {}

    static Bits binary(Opcode opcode, Bits a, Bits b, boolean noSignedWrap, boolean noUnsignedWrap) {
        int width = a.width();
        return switch (opcode) {
            case ADD, SUB, MUL, SHL -> {
                Interval signed = exact(opcode, a.signed(), opcode == Opcode.SHL ? amounts(b) : b.signed());
                Interval unsigned = exact(opcode, a.unsigned(), opcode == Opcode.SHL ? amounts(b) : b.unsigned());
                yield lowBits(opcode, a, b)
                        .and(noSignedWrap ? signed.clamped(Interval.signed(width)) : signed)
                        .and(noUnsignedWrap ? unsigned.clamped(Interval.unsigned(width)) : unsigned);
            }
            case LSHR -> shiftedRight(a.unsigned(), a.zeros() | ~Bits.mask(width), a.ones(), b);
            case ASHR -> shiftedRight(a.signed(), Bits.extended(width, a.zeros()), Bits.extended(width, a.ones()), b);
            case AND ->
                logic(a.zeros() | b.zeros(), a.ones() & b.ones(), a, b)
                        .and(upTo(a.unsigned().max().min(b.unsigned().max())));
            case OR -> logic(a.zeros() & b.zeros(), a.ones() | b.ones(), a, b);
            case XOR ->
                logic(
                        (a.zeros() & b.zeros()) | (a.ones() & b.ones()),
                        (a.zeros() & b.ones()) | (a.ones() & b.zeros()),
                        a,
                        b);
            case UDIV -> Bits.within(width, quotient(a.unsigned(), b.unsigned()));
            case SDIV -> Bits.within(width, quotient(a.signed(), b.signed()));
            case UREM -> Bits.within(width, remainder(a.unsigned(), b.unsigned()));
            case SREM -> Bits.within(width, remainder(a.signed(), b.signed()));
            default -> Bits.unknown(width);
        };
    }

    static Bits zeroExtended(Bits a, int width) {
        return Bits.pattern(width, a.zeros() | ~Bits.mask(a.width()), a.ones()).and(a.unsigned());
    }

    static Bits signExtended(Bits a, int width) {
        return Bits.pattern(width, Bits.extended(a.width(), a.zeros()), Bits.extended(a.width(), a.ones()))
                .and(a.signed());
    }

    static Bits truncated(Bits a, int width) {
        return Bits.pattern(width, a.zeros(), a.ones()).and(a.signed()).and(a.unsigned());
    }

    static Bits intrinsic(Intrinsic intrinsic, int width, List<Bits> in) {
        Bits a = in.get(0);
        Bits b = in.get(Math.min(1, in.size() - 1));
        return switch (intrinsic) {
            case SMIN -> a.either(b).and(a.signed().corners(b.signed(), BigInteger::min));
            case SMAX -> a.either(b).and(a.signed().corners(b.signed(), BigInteger::max));
            case UMIN -> a.either(b).and(a.unsigned().corners(b.unsigned(), BigInteger::min));
            case UMAX -> a.either(b).and(a.unsigned().corners(b.unsigned(), BigInteger::max));
            case ABS -> Bits.within(width, a.signed().magnitude());
            case SADD_SAT -> Bits.within(width, a.signed().plus(b.signed()).clamped(Interval.signed(width)));
            case SSUB_SAT -> Bits.within(width, a.signed().minus(b.signed()).clamped(Interval.signed(width)));
            case UADD_SAT -> Bits.within(width, a.unsigned().plus(b.unsigned()).clamped(Interval.unsigned(width)));
            case USUB_SAT -> Bits.within(width, a.unsigned().minus(b.unsigned()).clamped(Interval.unsigned(width)));
            case CTPOP -> Bits.within(width, Interval.of(0, width - Long.bitCount(a.zeros())));
            case CTLZ -> Bits.within(width, Interval.of(width - a.unsignedBits(), width));
            case CTTZ -> Bits.within(width, Interval.of(0, width));
            case SCMP, UCMP -> Bits.within(width, Interval.of(-1, 1));
            default -> Bits.unknown(width);
        };
    }

    private static Interval exact(Opcode opcode, Interval a, Interval b) {
        return switch (opcode) {
            case ADD -> a.plus(b);
            case SUB -> a.minus(b);
            case MUL -> a.times(b);
            default -> a.corners(b, (value, amount) -> value.shiftLeft(amount.intValue()));
        };
    }

    private static Bits lowBits(Opcode opcode, Bits a, Bits b) {
        int width = a.width();
        if (opcode == Opcode.SHL) {
            int least = amounts(b).min().intValue();
            return b.isConstant()
                    ? Bits.pattern(width, (a.zeros() << least) | Bits.mask(least), a.ones() << least)
                    : Bits.pattern(width, Bits.mask(a.trailingZeros() + least), 0);
        }
        long known = Bits.mask(Long.numberOfTrailingZeros(~((a.zeros() | a.ones()) & (b.zeros() | b.ones()))));
        long low =
                switch (opcode) {
                    case ADD -> a.ones() + b.ones();
                    case SUB -> a.ones() - b.ones();
                    default -> a.ones() * b.ones();
                };
        long factors = opcode == Opcode.MUL ? Bits.mask(a.trailingZeros() + b.trailingZeros()) : 0;
        return Bits.pattern(width, (~low & known) | factors, low & known);
    }

    private static Bits shiftedRight(Interval value, long zeros, long ones, Bits amount) {
        Interval amounts = amounts(amount);
        int least = amounts.min().intValue();
        long kept = Bits.mask(Long.SIZE - least);
        Bits pattern = amount.isConstant()
                ? Bits.pattern(amount.width(), (zeros >>> least) & kept, (ones >>> least) & kept)
                : Bits.unknown(amount.width());
        return pattern.and(value.corners(amounts, (number, by) -> number.shiftRight(by.intValue())));
    }

    /** A shift by the width or more is poison. */
    static Interval amounts(Bits amount) {
        return amount.unsigned().clamped(Interval.of(0, amount.width() - 1));
    }

    private static Bits logic(long zeros, long ones, Bits a, Bits b) {
        return Bits.pattern(a.width(), zeros, ones).and(Interval.signed(Math.max(a.signedBits(), b.signedBits())));
    }

    private static Interval quotient(Interval dividend, Interval divisor) {
        Interval magnitudes = divisor.magnitude();
        Interval byMagnitude = dividend.corners(magnitudes, (top, bottom) -> top.divide(bottom.max(BigInteger.ONE)));
        return divisor.min().signum() >= 0 ? byMagnitude : byMagnitude.union(byMagnitude.negated());
    }

    private static Interval remainder(Interval dividend, Interval divisor) {
        BigInteger most = divisor.magnitude().max().subtract(BigInteger.ONE).max(BigInteger.ZERO);
        return dividend.union(Interval.of(0, 0)).clamped(new Interval(most.negate(), most));
    }

    private static Interval upTo(BigInteger max) {
        return new Interval(BigInteger.ZERO, max);
    }
}
