package hvx.sim.verify.feedback;

import hvx.core.ir.Type;
import java.math.BigInteger;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import java.util.stream.LongStream;

/**
 * Looks for the value of one input at which the operands of a comparison meet, knowing the code between them only by
 * running it. It first guesses that an operand is a copy, a multiple or a bit field of the input, as fuzzers do.
 * Then it closes in by secants and bisection.
 */
public final class RootFinder {
    private static final int MOST_RUNS = 48;
    private static final int MOST_BLIND_SECANTS = 8;
    /** A bit field is trusted to be the operand only if this many of their low bits agree. */
    private static final long FIELD = 0x3f;

    /** A value of the input, and what the comparison saw with it. */
    public record Point(long value, ComparedPair seen) {
        double distance() {
            return Double.isNaN(seen.gap()) ? Double.POSITIVE_INFINITY : Math.abs(seen.gap());
        }
    }

    private final NumberType lane;
    private final long step;
    private final LongFunction<Optional<ComparedPair>> run;
    private final Predicate<ComparedPair> suffices;
    private final Map<Long, Optional<Point>> tried = new LinkedHashMap<>();
    private final Point start;

    /**
     * Starts from one point.
     *
     * @param step the least change that the input allows
     * @param run gives nothing if the comparison is not reached
     * @param suffices what ends the search early
     */
    public RootFinder(
            NumberType lane,
            long step,
            Point start,
            LongFunction<Optional<ComparedPair>> run,
            Predicate<ComparedPair> suffices) {
        this.lane = lane;
        this.step = step;
        this.start = start;
        this.run = run;
        this.suffices = suffices;
        know(start);
    }

    /** Spares the run for a point that the caller has. */
    public void know(Point point) {
        tried.put(point.value(), Optional.of(point));
    }

    /** The best point found. If the operands meet or cross there, its neighbours have been run too. */
    public Point search() {
        (isMet() ? LongStream.empty() : guesses()).takeWhile(guess -> !isMet()).forEach(this::guess);
        if (!isSettled()) {
            visit(0);
        }
        int blind = 0;
        for (int round = 0; round < MOST_RUNS && blind < MOST_BLIND_SECANTS && !isSettled(); round++) {
            Optional<Point> opposite = opposite();
            blind += opposite.isEmpty() ? 1 : 0;
            long next = opposite.isPresent() && round % 2 == 1
                    ? middle(best().value(), opposite.get().value())
                    : secant(opposite);
            // What lies beyond the reach of the comparison, or has been run, is backed away from.
            for (int back = 0; tried.containsKey(next) && back < MOST_BLIND_SECANTS; back++) {
                next = middle(best().value(), next);
            }
            visit(next);
        }
        if (isSettled()) {
            long root = best().value();
            LongStream.of(lane.step(root, step), lane.step(root, -step))
                    .takeWhile(neighbour -> !suffices.test(best().seen()))
                    .forEach(this::visit);
        }
        return best();
    }

    /** Whether the operands have met, or have crossed between neighbouring values. */
    public boolean isSettled() {
        return isMet()
                || opposite().filter(other -> apart(best(), other) <= step).isPresent();
    }

    private boolean isMet() {
        return suffices.test(best().seen()) || best().seen().order() == ComparedPair.Order.EQUAL;
    }

    private LongStream guesses() {
        ComparedPair seen = start.seen();
        long value = start.value();
        long gap = seen.bitGap();
        LongStream fields = LongStream.range(1, lane.bits())
                .filter(shift -> ((value >> shift ^ seen.left()) & FIELD) == 0)
                .map(shift -> value ^ (seen.left() ^ seen.right()) << shift)
                .limit(2);
        LongStream copies = LongStream.of(value - gap, value + gap, value ^ seen.left() ^ seen.right());
        return LongStream.concat(LongStream.concat(linear().stream(), copies), fields);
    }

    /**
     * The root if the gap is linear in the input. One that needs the arithmetic to wrap is run, since a hash wraps. But
     * signed overflow is poison and hides a fault, so the search goes on.
     */
    private OptionalLong linear() {
        ComparedPair seen = start.seen();
        long slope = visit(lane.step(start.value(), step))
                .map(next -> seen.lane().signed(next.seen().bitGap() - seen.bitGap()))
                .orElse(0L);
        int zeroes = Long.numberOfTrailingZeros(slope);
        if (slope == 0 || lane.isFloat() || Long.numberOfTrailingZeros(seen.bitGap()) < zeroes) {
            return OptionalLong.empty();
        } else if (seen.bitGap() % slope == 0) {
            return OptionalLong.of(start.value() - seen.bitGap() / slope * step);
        }
        long inverse = BigInteger.valueOf(slope >> zeroes)
                .modInverse(BigInteger.ONE.shiftLeft(Long.SIZE))
                .longValue();
        long wrapping = lane.cut(start.value() - (seen.lane().signed(seen.bitGap() * inverse) >> zeroes) * step);
        if (!tried.containsKey(wrapping)) {
            tried.put(wrapping, visit(wrapping).filter(point -> suffices.test(point.seen())));
        }
        return OptionalLong.empty();
    }

    /** Where the line through the best point and another meets zero; the best itself if there is no other. */
    private long secant(Optional<Point> opposite) {
        Point best = best();
        return opposite.or(() -> points().stream()
                        .filter(point -> point.distance() > best.distance())
                        .min(Comparator.comparingDouble(Point::distance)))
                .map(other -> {
                    double from = lane.real(best.value());
                    double slope = (other.seen().gap() - best.seen().gap()) / (lane.real(other.value()) - from);
                    return lane.nearest(from - best.seen().gap() / slope);
                })
                .orElse(best.value());
    }

    /** At least a step from the first, unless they are the same. */
    private long middle(long from, long to) {
        long half = ((lane.rank(to) >> 1) - (lane.rank(from) >> 1)) / step * step;
        return lane.step(from, half != 0 || from == to ? half : lane.rank(to) > lane.rank(from) ? step : -step);
    }

    /** The closest value to the best at which the operands stand the other way round. */
    private Optional<Point> opposite() {
        Point best = best();
        return points().stream()
                .filter(point -> point.seen().gap() * Math.signum(best.seen().gap()) < 0)
                .min(Comparator.comparingDouble(point -> apart(best, point)));
    }

    private double apart(Point a, Point b) {
        return Math.abs(new ComparedPair(NumberType.of(Type.I64), lane.rank(a.value()), lane.rank(b.value())).gap());
    }

    /** Of equally good points the latest, so that bisection crosses a plateau. */
    private Point best() {
        Point best = start;
        for (Point point : points()) {
            if (suffices.test(point.seen())) {
                return point;
            }
            best = point.distance() <= best.distance() ? point : best;
        }
        return best;
    }

    private List<Point> points() {
        return tried.values().stream().flatMap(Optional::stream).toList();
    }

    /** A wrong guess may land where the arithmetic has wrapped, so it does not guide the search. */
    private void guess(long value) {
        if (!tried.containsKey(lane.cut(value))) {
            Optional<Point> right = visit(value)
                    .filter(point -> suffices.test(point.seen()) || point.seen().order() == ComparedPair.Order.EQUAL);
            tried.put(lane.cut(value), right);
        }
    }

    private Optional<Point> visit(long guess) {
        return tried.computeIfAbsent(lane.cut(guess), value -> run.apply(value).map(seen -> new Point(value, seen)));
    }
}
