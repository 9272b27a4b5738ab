package hvx.codegen.divide;

import static java.math.BigInteger.ONE;

import hvx.core.ir.Numbers;
import hvx.core.meaning.Interval;
import java.math.BigInteger;
import java.util.List;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/**
 * A way to divide by a constant, right for the dividends that can occur: {@code (((x >> preShift) + increment) * factor)
 * >> shift} (Granlund and Montgomery, PLDI 1994). The increment saturates; it goes with a factor that is rounded down
 * (Robison, ARITH 2005). A negative dividend's quotient comes out one too small.
 */
record MagicNumber(int preShift, boolean increments, BigInteger factor, int shift) {
    /** Those with the shortest factors, for dividends that include zero and a divisor that is no power of two. There is at least one. */
    static MutableList<MagicNumber> candidates(BigInteger divisor, Interval dividends, int bits) {
        MutableList<MagicNumber> found = Lists.mutable.empty();
        boolean signed = dividends.min().signum() < 0;
        int twos = signed ? 0 : divisor.getLowestSetBit();
        MutableList<BigInteger> hardest = hardest(dividends.max(), divisor).withAll(hardest(dividends.min(), divisor));
        for (int preShift : twos == 0 ? List.of(0) : List.of(0, twos)) {
            for (boolean increments : signed ? List.of(false) : List.of(false, true)) {
                for (int shift = Math.max(1, divisor.bitLength() - preShift); shift < 2 * bits; shift++) {
                    BigInteger floor = Numbers.power(shift).divide(divisor.shiftRight(preShift));
                    MagicNumber magic =
                            new MagicNumber(preShift, increments, increments ? floor : floor.add(ONE), shift);
                    if (magic.factor.bitLength() <= bits
                            && hardest.allSatisfy(x -> magic.apply(x, bits).equals(x.divide(divisor)))) {
                        found.add(magic);
                        break;
                    }
                }
            }
        }
        return found;
    }

    /** The error grows steadily with the dividend, so it first shows next to the first or the last multiple. */
    private static MutableList<BigInteger> hardest(BigInteger end, BigInteger divisor) {
        BigInteger last = end.subtract(end.remainder(divisor));
        BigInteger first = divisor.min(end.abs()).multiply(sign(end));
        return Lists.mutable.of(last, end, first).flatCollect(x -> List.of(x.subtract(sign(x)), x));
    }

    private static BigInteger sign(BigInteger number) {
        return BigInteger.valueOf(number.signum());
    }

    private BigInteger apply(BigInteger dividend, int bits) {
        BigInteger floor = input(dividend, bits).multiply(factor).shiftRight(shift);
        return dividend.signum() < 0 ? floor.add(ONE) : floor;
    }

    /** What the multiply sees. */
    BigInteger input(BigInteger dividend, int bits) {
        BigInteger shifted = dividend.shiftRight(preShift);
        return increments && shifted.bitCount() < bits ? shifted.add(ONE) : shifted;
    }

    /** The same ratio with a shift of at least so many bits. */
    MagicNumber withShiftFrom(int least) {
        return shift >= least ? this : new MagicNumber(preShift, increments, factor.shiftLeft(least - shift), least);
    }
}
