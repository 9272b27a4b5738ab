package hvx.codegen.divide;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.codegen.api.Compiler;
import hvx.codegen.arithmetic.ArrayLoops;
import hvx.codegen.pass.Lowered;
import hvx.core.analysis.Bits;
import hvx.core.api.Source;
import hvx.core.api.Target;
import hvx.core.ir.Numbers;
import hvx.core.meaning.Interval;
import hvx.sim.api.Buffer;
import hvx.sim.api.Lanes;
import hvx.sim.api.Setup;
import hvx.sim.api.Simulator;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.LongUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.LongLists;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.MutableLongList;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds lowered divisions to Java's. */
class DivisionTest {
    private static final Target NEWEST = ArrayLoops.TARGETS.get(0);

    enum Operation {
        UDIV,
        UREM,
        SDIV,
        SREM;

        boolean isSigned() {
            return this == SDIV || this == SREM;
        }

        long read(int bits, long lane) {
            return isSigned() ? lane << -bits >> -bits : lane & Bits.mask(bits);
        }

        long apply(long a, long b) {
            return this == UDIV || this == SDIV ? a / b : a % b;
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Operands of one operation. Pairs for which it is undefined get the dividend zero, or the divisor one. */
    private record Pairs(Operation operation, int bits, MutableLongList dividends, MutableLongList divisors) {
        Pairs(Operation operation, int bits) {
            this(operation, bits, LongLists.mutable.empty(), LongLists.mutable.empty());
        }

        void add(long dividend, long divisor) {
            long a = operation.read(bits, dividend);
            long b = operation.read(bits, divisor);
            dividends.add(b == -1 && a == -1L << (bits - 1) ? 0 : a);
            divisors.add(b == 0 ? 1 : b);
        }

        /** Sixteen dividends: both sides of the first and the last multiples, and the ends of the range. */
        void addBoundaries(long divisor) {
            long d = Math.max(1, Math.abs(operation.read(bits, divisor)));
            long top = Bits.mask(operation.isSigned() ? bits - 1 : bits);
            long bottom = operation.isSigned() ? -top - 1 : top / 2 + 1;
            for (long edge :
                    new long[] {1, d, -d + 1, top, top / d * d, bottom + 1, bottom / d * d, bottom / d * d + 1}) {
                add(edge, divisor);
                add(edge - 1, divisor);
            }
        }

        void check(int lanes, String divisor, Target target) {
            check(
                    ArrayLoops.loop(lanes, "i" + bits, "%r = " + operation + " $T %a, " + divisor, target),
                    x -> x,
                    x -> x);
        }

        void check(Lowered lowered, LongUnaryOperator ofDividend, LongUnaryOperator ofDivisor) {
            assertThat(lowered.output()).doesNotContain(operation + " ");
            long[] results = ArrayLoops.run(lowered, bits, dividends.toArray(), divisors.toArray());
            for (int i = 0; i < results.length; i++) {
                long a = ofDividend.applyAsLong(dividends.get(i));
                long b = ofDivisor.applyAsLong(divisors.get(i));
                if (operation.read(bits, results[i]) != operation.apply(a, b)) {
                    throw new AssertionError("%s i%d %d, %d gave %d on %s: %s"
                            .formatted(operation, bits, a, b, results[i], lowered.target(), lowered.remarks()));
                }
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void allBytes(Operation operation) {
        Pairs pairs = new Pairs(operation, 8);
        IntStream.range(0, 1 << 16).forEach(both -> pairs.add(both, both >> 8));
        for (Target target : ArrayLoops.TARGETS) {
            pairs.check(128, "%b", target);
            pairs.check(128, "%s", target);
        }
    }

    @ParameterizedTest
    @EnumSource
    void allBytesByEachConstant(Operation operation) {
        for (int divisor = 1; divisor < 256; divisor++) {
            Pairs pairs = new Pairs(operation, 8);
            for (int dividend = 0; dividend < 256; dividend++) {
                pairs.add(dividend, divisor);
            }
            pairs.check(128, "splat (i8 " + (byte) divisor + ")", NEWEST);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"UDIV", "SDIV"})
    void everyHalfAtItsBoundaries(Operation operation) {
        Pairs pairs = new Pairs(operation, 16);
        IntStream.range(1, 1 << 16).forEach(pairs::addBoundaries);
        pairs.check(64, "%b", NEWEST);
        pairs.check(16, "%s", ArrayLoops.TARGETS.get(1));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void everyHalfHasARightMagic(boolean signed) {
        int least = signed ? Short.MIN_VALUE : 0;
        int greatest = least + 0xffff;
        for (int divisor = 3; divisor <= greatest; divisor++) {
            MutableList<MagicNumber> candidates = Integer.bitCount(divisor) == 1
                    ? Lists.mutable.empty()
                    : MagicNumber.candidates(BigInteger.valueOf(divisor), Interval.of(least, greatest), 16);
            assertThat(candidates.isEmpty()).isEqualTo(Integer.bitCount(divisor) == 1);
            for (MagicNumber magic : candidates) {
                for (int multiple = least / divisor * divisor; multiple <= greatest; multiple += divisor) {
                    for (int x : new int[] {
                        Math.max(multiple - 1, least), multiple, Math.min(multiple + 1, greatest), least, greatest
                    }) {
                        if (quotient(magic, x) != x / divisor) {
                            throw new AssertionError(magic + " is wrong for " + x + " / " + divisor);
                        }
                    }
                }
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void wordsAtEdges(Operation operation) {
        Pairs pairs = new Pairs(operation, 32);
        edges(32).forEach(pairs::addBoundaries);
        new Random(1).longs(2000).forEach(noise -> pairs.addBoundaries(noise >> (32 + (noise & 31))));
        for (Target target : ArrayLoops.TARGETS) {
            pairs.check(32, "%b", target);
            pairs.check(16, "%s", target);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"UDIV", "SREM"})
    void aMillionRandomWords(Operation operation) {
        Random random = new Random(operation.name().hashCode());
        Pairs pairs = new Pairs(operation, 32);
        for (int i = 0; i < 1 << 20; i++) {
            pairs.add(
                    random.nextInt() >> (i % 4 == 0 ? random.nextInt(32) : 0), random.nextInt() >> random.nextInt(32));
        }
        pairs.check(32, "%b", NEWEST);
    }

    @ParameterizedTest
    @EnumSource
    void byConstantsWithDividendsOfAnySize(Operation operation) {
        Random random = new Random(operation.name().hashCode());
        for (int round = 0; round < 150; round++) {
            int bits = random.nextBoolean() ? 16 : 32;
            int drop = random.nextBoolean() ? 0 : random.nextInt(bits - 1);
            long divisor = operation.read(
                    bits, random.nextBoolean() ? random.nextInt(-20, 300) : random.nextInt() >> random.nextInt(32));
            divisor = divisor == 0 ? 7 : divisor;
            Pairs pairs = new Pairs(operation, bits);
            pairs.addBoundaries(divisor);
            for (int i = 0; i < 240; i++) {
                long multiple = (operation.read(bits, random.nextInt()) >> drop) / divisor * divisor;
                pairs.add((multiple + random.nextInt(-1, 2)) << drop, divisor);
            }
            String body = "%%x = %s $T %%a, splat ($E %d)\n%%r = %s $T %%x, splat ($E %d)"
                    .formatted(shift(operation), drop, operation, divisor << -bits >> -bits);
            pairs.check(
                    ArrayLoops.loop(16 << random.nextInt(4), "i" + bits, body, ArrayLoops.TARGETS.get(round % 2)),
                    x -> x >> drop,
                    x -> x);
        }
    }

    @ParameterizedTest
    @EnumSource
    void byVectorsOfAnySize(Operation operation) {
        Random random = new Random(operation.name().hashCode());
        for (int round = 0; round < 60; round++) {
            int bits = 16 << random.nextInt(3);
            int drop = bits - random.nextInt(2, Math.min(bits, 32) + 1);
            // Small dividends allow divisors of any size.
            int dropBelow = bits - random.nextInt(2, (bits - drop < 31 ? Math.min(bits, 63) : Math.min(bits, 32)) + 1);
            Pairs pairs = new Pairs(operation, bits);
            for (int i = 0; i < 2048; i++) {
                long edge = 1L << (bits - 1);
                pairs.add(
                        i % 8 == 0 ? edge : i % 8 == 1 ? -1 : random.nextLong(),
                        random.nextLong() >> random.nextInt(64));
            }
            long kept = drop == 0 ? ~2 : -1;
            LongUnaryOperator ofDividend = x -> operation.isSigned() ? x >> drop : x >>> drop;
            LongUnaryOperator ofDivisor = x -> ((operation.isSigned() ? x >> dropBelow : x >>> dropBelow) & kept) | 1;
            String body =
                    "%%x = %s $T %%a, splat ($E %d)\n%%y = %1$s $T %%b, splat ($E %d)\n%%w = and $T %%y, splat ($E %d)\n%%z = or $T %%w, splat ($E 1)\n%%r = %s $T %%x, %%z"
                            .formatted(shift(operation), drop, dropBelow, kept, operation);
            pairs.check(
                    ArrayLoops.loop(16 << random.nextInt(4), "i" + bits, body, ArrayLoops.TARGETS.get(round % 2)),
                    ofDividend,
                    ofDivisor);
        }
    }

    @ParameterizedTest
    @EnumSource
    void byConstantsThatDifferByLane(Operation operation) {
        for (int bits : new int[] {8, 16, 32}) {
            long[] divisors = edges(bits).toArray();
            Pairs pairs = new Pairs(operation, bits);
            Random random = new Random(bits);
            for (int i = 0; i < 64 * divisors.length; i++) {
                pairs.add(i < divisors.length ? 1L << (bits - 1) : random.nextInt(), divisors[i % divisors.length]);
            }
            String constant = IntStream.range(0, divisors.length)
                    .mapToObj(lane -> "$E " + (pairs.divisors().get(lane) << -bits >> -bits))
                    .collect(Collectors.joining(", ", "<", ">"));
            ArrayLoops.TARGETS.forEach(target -> pairs.check(divisors.length, constant, target));
        }
    }

    private static long quotient(MagicNumber magic, int half) {
        long input = Math.min((half >> magic.preShift()) + (magic.increments() ? 1 : 0), 0xffff);
        return ((input * magic.factor().longValue()) >> magic.shift()) + (half < 0 ? 1 : 0);
    }

    @ParameterizedTest
    @EnumSource
    void scalarsByConstants(Operation operation) {
        Random random = new Random(operation.name().hashCode());
        for (int bits : new int[] {32, 64}) {
            long[] divisors = LongStream.concat(
                            LongStream.of(
                                    1,
                                    2,
                                    3,
                                    7,
                                    10,
                                    14,
                                    64,
                                    255,
                                    641,
                                    -1,
                                    -2,
                                    -7,
                                    1L << (bits - 1),
                                    (1L << (bits - 1)) - 1),
                            random.longs(16).map(noise -> noise >> (64 - bits + random.nextInt(bits - 8))))
                    .filter(divisor -> divisor != 0)
                    .toArray();
            int[] drops = IntStream.range(0, 2 * divisors.length)
                    .map(each -> each % 2 * random.nextInt(1, bits - 1))
                    .toArray();
            String text = IntStream.range(0, drops.length)
                    .mapToObj(each -> """
                            define void @f%d(ptr %%p) {
                              %%a = load $E, ptr %%p
                              %%x = %s $E %%a, %d
                              %%r = %s $E %%x, %d
                              store $E %%r, ptr %%p
                              ret void
                            }
                            """.formatted(
                            each, shift(operation), drops[each], operation, divisors[each / 2] << -bits >> -bits))
                    .collect(Collectors.joining())
                    .replace("$E", "i" + bits);
            Simulator simulator = new Setup()
                    .add("f.o", Compiler.standard().toObject(new Source("f.ll", text)))
                    .load();
            for (int each = 0; each < drops.length; each++) {
                checkScalar(simulator, "f" + each, operation, bits, drops[each], divisors[each / 2]);
            }
        }
    }

    /** Tries both sides of the first and the last multiples of the divisor, among dividends that have lost some bits. */
    private static void checkScalar(
            Simulator simulator, String name, Operation operation, int bits, int drop, long divisor) {
        Interval all = operation.isSigned() ? Interval.signed(bits - drop) : Interval.unsigned(bits - drop);
        BigInteger d = operation.isSigned()
                ? Numbers.signed(BigInteger.valueOf(divisor), bits)
                : BigInteger.valueOf(divisor).and(Numbers.ones(bits));
        for (BigInteger edge : List.of(
                all.min(),
                all.max(),
                d,
                d.negate(),
                all.min().divide(d).multiply(d),
                all.max().divide(d).multiply(d))) {
            for (int step = -1; step <= 1; step++) {
                BigInteger x = edge.add(BigInteger.valueOf(step))
                        .max(all.min().add(BigInteger.valueOf(divisor == -1 ? 1 : 0)))
                        .min(all.max());
                Buffer cell = simulator.buffer(
                        "cell",
                        ByteBuffer.allocate(Long.BYTES)
                                .order(ByteOrder.LITTLE_ENDIAN)
                                .putLong(x.longValue() << drop)
                                .array(),
                        0);
                simulator.call(name, cell);
                BigInteger expected =
                        operation == Operation.UDIV || operation == Operation.SDIV ? x.divide(d) : x.remainder(d);
                assertThat(Lanes.D.bits(cell.bytes(), 0) << -bits)
                        .as("%s i%d %d, %d", operation, bits, x, d)
                        .isEqualTo(expected.longValue() << -bits);
            }
        }
    }

    private static String shift(Operation operation) {
        return operation.isSigned() ? "ashr" : "lshr";
    }

    /** The numbers around each power of two, and their negations. */
    private static LongStream edges(int bits) {
        return IntStream.range(0, bits)
                .mapToLong(power -> 1L << power)
                .flatMap(power -> LongStream.of(power - 1, power, power + 1, power + power / 3))
                .flatMap(number -> LongStream.of(number, -number));
    }
}
