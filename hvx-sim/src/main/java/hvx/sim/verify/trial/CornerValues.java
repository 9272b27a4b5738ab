package hvx.sim.verify.trial;

import hvx.core.ir.Type;
import hvx.sim.verify.feedback.NumberType;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The values of one type at which code tends to go wrong, as bits: its own corners, and those near the code's constants. */
public final class CornerValues {
    private static final int MODERATE = 1 << 13;

    final NumberType lane;

    private final long[] extremes;
    private final long[] limits;
    private final long[] nearConstants;
    private final long[] all;

    CornerValues(NumberType lane, CodeConstants constants) {
        this.lane = lane;
        this.extremes = tidy(lane.isFloat() ? floatExtremes() : integerExtremes());
        this.limits = tidy(withNeighbours(lane.isFloat() ? floatLimits() : integerLimits()));
        this.nearConstants = tidy(withNeighbours(constants(constants)));
        this.all = tidy(Stream.of(extremes, nearConstants, limits).flatMapToLong(LongStream::of));
    }

    /** The extremes, the values near constants, and the other limits, in that order. */
    public long[] all() {
        return all.clone();
    }

    /** How many of {@link #all} are extremes or near constants, at most. */
    public int foremost() {
        return extremes.length + nearConstants.length;
    }

    /** The least or the greatest, zero or one; for floats also an infinity, a NaN or the tiniest. */
    public long extreme(SplittableRandom random) {
        return pick(extremes, random);
    }

    long any(SplittableRandom random) {
        return switch (random.nextInt(8)) {
            case 0, 1 -> extreme(random);
            case 2, 3 -> pick(limits, random);
            case 4 -> round(random);
            default -> nearConstants.length == 0 ? ofAnySize(random) : pick(nearConstants, random);
        };
    }

    /** Each order of magnitude is as likely as the next. */
    long ofAnySize(SplittableRandom random) {
        if (!lane.isFloat()) {
            return lane.cut(lane.signed(random.nextLong()) >> random.nextInt(lane.bits()));
        }
        int reach = lane.type() == Type.Floating.HALF ? 14 : 40;
        return lane.nearest(Math.scalb(random.nextDouble(-2, 2), random.nextInt(-reach, reach)));
    }

    /** A number whose sums and products do not overflow. */
    long moderate(SplittableRandom random) {
        if (!lane.isFloat()) {
            return lane.cut(random.nextInt(-MODERATE / 2, MODERATE));
        }
        double size = Math.scalb(1 + random.nextDouble(), random.nextInt(-4, 4));
        return lane.nearest(random.nextInt(4) == 0 ? -size : size);
    }

    /** A number with few bits set, whose sums and products fall halfway between two roundings. */
    private long round(SplittableRandom random) {
        long few = random.nextInt(-8, 8) | 1;
        return lane.isFloat()
                ? lane.nearest(Math.scalb((double) few, random.nextInt(-3, 3)))
                : lane.cut((few << random.nextInt(lane.bits())) - random.nextInt(4) / 3);
    }

    private LongStream integerExtremes() {
        long least = 1L << (lane.bits() - 1);
        return LongStream.of(0, 1, -1, least, least - 1);
    }

    /** Every power of two, since those bound the narrower types and the fields of bits. */
    private LongStream integerLimits() {
        return IntStream.range(0, lane.bits())
                .mapToLong(bit -> 1L << bit)
                .flatMap(power -> LongStream.of(power, -power));
    }

    private LongStream floatExtremes() {
        long infinity = lane.nearest(Double.POSITIVE_INFINITY);
        long quietNan = infinity | Long.lowestOneBit(infinity) >> 1;
        return withBothSigns(LongStream.of(0, lane.nearest(1), 1, infinity - 1, infinity, quietNan));
    }

    /** The least normal float, ties, and the ends of the ranges of integers and of halves. */
    private LongStream floatLimits() {
        long leastNormal = Long.lowestOneBit(lane.nearest(Double.POSITIVE_INFINITY));
        DoubleStream ties =
                DoubleStream.of(0.5, 1, 1.5, 2, 2.5, 127.5, 254.5, 255, 255.5, 32767, 32767.5, 65504, 65520);
        DoubleStream powers = IntStream.of(-24, -14, 7, 8, 15, 16, 23, 24, 31, 32, 53, 63, 64)
                .mapToDouble(exponent -> Math.scalb(1.0, exponent));
        return withBothSigns(LongStream.concat(
                LongStream.of(leastNormal), DoubleStream.concat(ties, powers).mapToLong(lane::nearest)));
    }

    private LongStream constants(CodeConstants constants) {
        LongStream integers = constants.integers().stream().mapToLong(this::unsplat);
        LongStream reals = constants.reals().stream().mapToLong(lane::nearest);
        LongStream fitting = integers.filter(each -> each == lane.signed(each) || each == lane.cut(each));
        if (!lane.isFloat()) {
            return withBothSigns(LongStream.concat(fitting, reals));
        }
        // Bits that would make a subnormal float were meant as an integer.
        long leastNormal = Long.lowestOneBit(lane.nearest(Double.POSITIVE_INFINITY));
        return withBothSigns(LongStream.concat(
                reals, fitting.map(each -> Math.abs(each) < leastNormal ? lane.nearest((double) each) : each)));
    }

    /** Code splats a narrow lane by repeating it in a word. */
    private long unsplat(long word) {
        boolean repeats = lane.bits() < Integer.SIZE && Integer.rotateLeft((int) word, lane.bits()) == (int) word;
        return repeats ? lane.cut(word) : word;
    }

    private LongStream withBothSigns(LongStream values) {
        return values.flatMap(each -> LongStream.of(each, lane.isFloat() ? each ^ 1L << (lane.bits() - 1) : -each));
    }

    private LongStream withNeighbours(LongStream values) {
        return values.flatMap(each -> LongStream.of(each, lane.step(each, -1), lane.step(each, 1)));
    }

    private long[] tidy(LongStream values) {
        return values.map(lane::cut).distinct().toArray();
    }

    private static long pick(long[] values, SplittableRandom random) {
        return values[random.nextInt(values.length)];
    }
}
