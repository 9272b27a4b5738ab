package hvx.codegen.softfloat;

import static hvx.codegen.softfloat.FloatValues.decode;
import static hvx.codegen.softfloat.FloatValues.rounded;
import static hvx.codegen.softfloat.FloatValues.ulp;
import static org.assertj.core.api.Assertions.assertThat;

import hvx.codegen.arithmetic.ArrayLoops;
import hvx.codegen.emit.FloatFields;
import hvx.codegen.pass.Lowered;
import hvx.core.analysis.Bits;
import hvx.core.api.Target;
import hvx.core.ir.Type;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** Holds the float sequences to Java's doubles, whose results round to the narrower formats without a second error. */
class FloatTest {
    /** The bound on approximations that docs/guide/floats.md states, in units in the last place. */
    private static final double APPROXIMATE = 0.53;

    private static final int SAMPLES = Integer.getInteger("floats", 1 << 16);
    private static final String SQRT = "$T @llvm.sqrt.$N($T %a)";
    static final List<FloatFields> FORMATS = Stream.of(Type.Floating.HALF, Type.Floating.BFLOAT, Type.Floating.FLOAT)
            .map(FloatFields::new)
            .toList();
    private static final String FRACTION = "%w = call $T @llvm.floor.$N($T %a)\n%f = fsub $T %a, %w\n";

    @ParameterizedTest
    @FieldSource("FORMATS")
    void divides(FloatFields format) {
        check(format, "%r = fdiv $T %a, %b", (a, b) -> a / b, 0);
        check(format, "%r = fdiv $T %a, %b, !fpmath !1", (a, b) -> a / b, 0);
        check(format, "%r = fdiv $T %a, %b, !fpmath !0", (a, b) -> a / b, APPROXIMATE);
        check(format, "%r = fdiv nnan $T %a, %b", (a, b) -> Double.isNaN(a / b) ? null : a / b, 0);
        check(format, "%r = fdiv fast $T %a, %b", (a, b) -> finite(format, a, b, a / b), APPROXIMATE);
    }

    @ParameterizedTest
    @FieldSource("FORMATS")
    void takesReciprocals(FloatFields format) {
        check(format, "%r = fdiv $T " + splat(format, format.one()) + ", %a", (a, b) -> 1 / a, 0);
        check(format, "%r = fdiv arcp $T " + splat(format, format.one()) + ", %a", (a, b) -> 1 / a, APPROXIMATE);
    }

    @ParameterizedTest
    @FieldSource("FORMATS")
    void takesRoots(FloatFields format) {
        String reciprocal = "$T " + splat(format, format.one()) + ", %q";
        check(format, "%r = call " + SQRT, (a, b) -> Math.sqrt(a), 0);
        check(format, "%r = call afn " + SQRT, (a, b) -> Math.sqrt(a), APPROXIMATE);
        check(format, "%r = call fast " + SQRT, (a, b) -> finite(format, a, a, Math.sqrt(a)), APPROXIMATE);
        check(
                format,
                "%q = call afn " + SQRT + "\n%r = fdiv afn " + reciprocal,
                (a, b) -> 1 / Math.sqrt(a),
                APPROXIMATE);
        check(
                format,
                "%q = call " + SQRT + "\n%r = fdiv " + reciprocal,
                (a, b) -> 1 / rounded(format, Math.sqrt(a)),
                0);
    }

    @ParameterizedTest
    @FieldSource("FORMATS")
    void roundsToWholeNumbers(FloatFields format) {
        Map<String, DoubleUnaryOperator> functions = Map.of(
                "floor", Math::floor,
                "ceil", Math::ceil,
                "trunc", a -> a < 0 ? Math.ceil(a) : Math.floor(a),
                "round", a -> Math.copySign(Math.floor(Math.abs(a) + 0.5), a),
                "rint", Math::rint);
        functions.forEach((name, exact) ->
                check(format, "%r = call $T @llvm." + name + ".$N($T %a)", (a, b) -> exact.applyAsDouble(a), 0));
    }

    @ParameterizedTest
    @FieldSource("FORMATS")
    void takesFractionalParts(FloatFields format) {
        double cap = decode(format, format.one() - 1);
        check(format, FRACTION.replace("%f", "%r"), (a, b) -> a - Math.floor(a), 0);
        check(
                format,
                FRACTION + "%r = call $T @llvm.minnum.$N($T %f, $T " + splat(format, format.one() - 1) + ")",
                (a, b) -> Double.isFinite(a) ? Math.min(a - Math.floor(a), cap) : cap,
                0);
    }

    /** Null where the flags make the result poison. */
    private static Double finite(FloatFields format, double a, double b, double result) {
        return Double.isFinite(a) && Double.isFinite(b) && Double.isFinite(rounded(format, result)) ? result : null;
    }

    /** With no tolerance, the result must be correctly rounded. */
    private static void check(
            FloatFields format, String body, BiFunction<Double, Double, Double> exact, double tolerance) {
        long[] a = samples(format, 1);
        long[] b = samples(format, 2);
        Target target = ArrayLoops.TARGETS.get(body.length() % 2);
        Lowered lowered = ArrayLoops.loop(64, format.type().toString(), body, target);
        assertThat(lowered.output()).doesNotContain("fdiv", "fsub").doesNotContainPattern("call [a-z ]*<\\d+ x [bfh]");
        assertThat(lowered.remarks().toString().contains("within")).isEqualTo(tolerance > 0);
        long[] results = ArrayLoops.run(lowered, format.bits(), a, b);
        for (int i = 0; i < results.length; i++) {
            Double wanted = exact.apply(decode(format, a[i]), decode(format, b[i]));
            Double found = decode(format, results[i]);
            if (wanted != null && !found.equals(rounded(format, wanted))) {
                double error = Math.abs(found - wanted) / ulp(format, wanted);
                if (!(error > 0 && error < tolerance)) {
                    throw new AssertionError("%s: %s of %x and %x gave %x, %s ulp from %s"
                            .formatted(format, body, a[i], b[i], results[i], error, wanted));
                }
            }
        }
    }

    /** Every pair of edges, then floats with any exponent and few or many bits. With seed 1, every one of 16 bits. */
    private static long[] samples(FloatFields format, int seed) {
        long[] edges = FloatValues.edges(format);
        LongStream crossed = IntStream.range(0, edges.length * edges.length)
                .mapToLong(i -> edges[seed == 1 ? i / edges.length : i % edges.length]);
        Random random = new Random(seed);
        LongStream rest = seed == 1 && format.bits() == Short.SIZE
                ? LongStream.range(0, SAMPLES)
                : LongStream.generate(() -> random.nextLong()
                                & -1L << (random.nextBoolean() ? 0 : random.nextInt(format.fractionBits() + 1)))
                        .limit(SAMPLES);
        return LongStream.concat(crossed, rest)
                .map(bits -> bits & Bits.mask(format.bits()))
                .toArray();
    }

    private static String splat(FloatFields format, long bits) {
        return switch (format.type()) {
            case HALF -> "splat (half 0xH%04X)".formatted(bits);
            case BFLOAT -> "splat (bfloat 0xR%04X)".formatted(bits);
            default -> "splat (float 0x%016X)".formatted(Double.doubleToLongBits(decode(format, bits)));
        };
    }
}
