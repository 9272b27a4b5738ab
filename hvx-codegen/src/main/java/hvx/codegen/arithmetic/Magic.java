package hvx.codegen.arithmetic;

import hvx.core.analysis.Bits;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/**
 * A way to divide by a constant, right for the dividends that can occur: {@code (((x >> preShift) + increment) * factor)
 * >> shift}. The increment saturates; it goes with a factor that is rounded down (Robison, "N-bit unsigned division via
 * N-bit multiply-add", ARITH 2005). A negative dividend's quotient comes out one too small.
 */
record Magic(int preShift, boolean increments, long factor, int shift) {
    /** The ways with the shortest factors, for a divisor above two that is no power of two. There is at least one. */
    static MutableList<Magic> candidates(long divisor, long least, long greatest, int bits) {
        MutableList<Magic> found = Lists.mutable.empty();
        int twos = least < 0 ? 0 : Long.numberOfTrailingZeros(divisor);
        for (int preShift : twos == 0 ? List.of(0) : List.of(0, twos)) {
            for (boolean increments : least < 0 ? List.of(false) : List.of(false, true)) {
                IntStream.range(1, 2 * bits)
                        .mapToObj(shift -> rounded(divisor, preShift, increments, shift))
                        .takeWhile(magic -> magic.factor >= 0 && magic.factor < 1L << bits)
                        .filter(magic -> magic.isRight(divisor, least, greatest, bits))
                        .findFirst()
                        .ifPresent(found::add);
            }
        }
        return found;
    }

    private static Magic rounded(long divisor, int preShift, boolean increments, int shift) {
        long floor = Long.divideUnsigned(1L << shift, divisor >> preShift);
        return new Magic(preShift, increments, increments ? floor : floor + 1, shift);
    }

    /** The error grows steadily with the dividend, so it first shows next to the first or the last multiple. */
    private boolean isRight(long divisor, long least, long greatest, int bits) {
        return LongStream.of(least, greatest)
                .flatMap(end ->
                        LongStream.of(end, end - Long.signum(end), end / divisor * divisor, Long.signum(end) * divisor))
                .flatMap(x -> LongStream.of(x, x - Long.signum(x)))
                .filter(x -> x >= Math.min(least, 0) && x <= Math.max(greatest, 0))
                .allMatch(x -> apply(x, bits) == x / divisor);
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
