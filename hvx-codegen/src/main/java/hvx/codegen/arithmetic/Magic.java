package hvx.codegen.arithmetic;

import hvx.core.analysis.Bits;
import java.util.List;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/**
 * A way to divide by a constant, right for the dividends that can occur: {@code (((x >> preShift) + increment) * factor)
 * >> shift}. The increment saturates; it goes with a factor that is rounded down (Robison, "N-bit unsigned division via
 * N-bit multiply-add", ARITH 2005). A negative dividend's quotient comes out one too small.
 */
record Magic(int preShift, boolean increments, long factor, int shift) {
    /** The ways with the shortest factors, for dividends from {@code least <= 0} on, and a divisor that is no power of two. There is at least one. */
    static MutableList<Magic> candidates(long divisor, long least, long greatest, int bits) {
        MutableList<Magic> found = Lists.mutable.empty();
        int twos = least < 0 ? 0 : Long.numberOfTrailingZeros(divisor);
        for (int preShift : twos == 0 ? List.of(0) : List.of(0, twos)) {
            for (boolean increments : least < 0 ? List.of(false) : List.of(false, true)) {
                for (int shift = 1; shift < 2 * bits; shift++) {
                    Magic magic = rounded(divisor, preShift, increments, shift);
                    if (magic.factor < 1L << bits
                            && magic.isRightUpTo(least, divisor, bits)
                            && magic.isRightUpTo(greatest, divisor, bits)) {
                        found.add(magic);
                        break;
                    }
                }
            }
        }
        return found;
    }

    private static Magic rounded(long divisor, int preShift, boolean increments, int shift) {
        long floor = Long.divideUnsigned(1L << shift, divisor >> preShift);
        return new Magic(preShift, increments, increments ? floor : floor + 1, shift);
    }

    /** The error grows steadily with the dividend, so it first shows next to the first or the last multiple. */
    private boolean isRightUpTo(long end, long divisor, int bits) {
        long step = Long.signum(end);
        for (long x : new long[] {end, end / divisor * divisor, step * Math.min(divisor, Math.abs(end))}) {
            long nearer = x == 0 ? 0 : x - step;
            if (apply(x, bits) != x / divisor || apply(nearer, bits) != nearer / divisor) {
                return false;
            }
        }
        return true;
    }

    long apply(long dividend, int bits) {
        long x = increments ? Math.min((dividend >> preShift) + 1, Bits.mask(bits)) : dividend >> preShift;
        return dividend < 0 ? ((x * factor) >> shift) + 1 : (x * factor) >>> shift;
    }

    /** The same ratio with a shift of at least so many bits. */
    Magic withShiftFrom(int least) {
        return shift >= least ? this : new Magic(preShift, increments, factor << (least - shift), least);
    }
}
