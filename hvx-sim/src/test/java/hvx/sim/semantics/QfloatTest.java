package hvx.sim.semantics;

import static hvx.sim.semantics.Samples.lanes;
import static hvx.sim.semantics.Samples.vector;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import hvx.sim.operand.Datum;
import hvx.sim.operand.Vector;
import hvx.sim.operand.VectorPair;
import java.math.BigDecimal;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Qfloat has no oracle, so it is held to exact arithmetic, within the bounds that docs/design/simulator.md states. */
class QfloatTest {
    private static final int TRIALS = 60;

    private final Random random = new Random(68);

    /** The four formats, decoded from their definitions and not by the code under test. */
    enum Format {
        QF32(Lane.W, 23, 127),
        SF(Lane.W, 23, 127),
        QF16(Lane.H, 10, 15),
        HF(Lane.H, 10, 15);

        final Lane lane;
        final int fraction;
        final int bias;

        Format(Lane lane, int fraction, int bias) {
            this.lane = lane;
            this.fraction = fraction;
            this.bias = bias;
        }

        double value(int bits) {
            return switch (this) {
                case QF32 -> Math.scalb((double) (bits >> 7 | 1), (bits & 255) - 127 - 23);
                case QF16 -> Math.scalb((double) ((short) bits >> 4 | 1), (bits & 31) - 15 - 10);
                case SF -> Float.intBitsToFloat(bits);
                case HF -> Samples.halfValue(bits);
            };
        }

        int exponent(int bits) {
            return ((this == SF || this == HF ? bits >> fraction : bits) & (2 * bias + 1)) - bias;
        }

        /** Any mantissa, with an exponent near enough to zero that no result leaves the range. */
        int sample(Random random) {
            int shift = this == SF || this == HF ? fraction : 0;
            int exponent = bias + random.nextInt(-bias / 3, bias / 3 + 1);
            int noise = shift == 0 ? random.nextInt() >> (32 - lane.bits + random.nextInt(8)) : random.nextInt();
            return (noise & ~((2 * bias + 1) << shift)) | exponent << shift;
        }
    }

    @ParameterizedTest
    @CsvSource({
        "vadd_sf,QF32,SF,SF",
        "vadd_qf32,QF32,QF32,QF32",
        "vadd_qf32_mix,QF32,QF32,SF",
        "vsub_sf,QF32,SF,SF",
        "vsub_qf32,QF32,QF32,QF32",
        "vsub_qf32_mix,QF32,QF32,SF",
        "vadd_hf,QF16,HF,HF",
        "vadd_qf16,QF16,QF16,QF16",
        "vadd_qf16_mix,QF16,QF16,HF",
        "vsub_hf,QF16,HF,HF",
        "vsub_qf16,QF16,QF16,QF16",
        "vsub_qf16_mix,QF16,QF16,HF",
        "vmpy_qf32_sf,QF32,SF,SF",
        "vmpy_qf32,QF32,QF32,QF32",
        "vmpy_qf16_hf,QF16,HF,HF",
        "vmpy_qf16,QF16,QF16,QF16",
        "vmpy_qf16_mix_hf,QF16,QF16,HF",
        "vmpy_qf32_hf,QF32,HF,HF",
        "vmpy_qf32_qf16,QF32,QF16,QF16",
        "vmpy_qf32_mix_hf,QF32,QF16,HF"
    })
    void resultsAreWithinOneUnitOfExact(String name, Format result, Format left, Format right) {
        for (int trial = 0; trial < TRIALS; trial++) {
            Vector u = lanes(left.lane, 128, i -> left.sample(random));
            Vector v = lanes(right.lane, 128, i -> right.sample(random));
            Datum d = Samples.run("V6_" + name, 128, u, v);
            for (int i = 0; i < left.lane.count(u); i++) {
                int a = left.lane.get(u, i);
                int b = right.lane.get(v, i);
                int bits = d instanceof VectorPair pair ? pair.holding(i).word(i / 2) : result.lane.get((Vector) d, i);
                BigDecimal error =
                        exact(name, left.value(a), right.value(b)).subtract(new BigDecimal(result.value(bits)));
                int working = name.startsWith("vmpy")
                        ? left.exponent(a) + right.exponent(b)
                        : Math.max(left.exponent(a), right.exponent(b));

                assertThat(result.exponent(bits)).isLessThanOrEqualTo(working + 1);
                assertThat(error.abs().doubleValue())
                        .as("%s of %x and %x", name, a, b)
                        .isLessThanOrEqualTo(Math.scalb(1.0, result.exponent(bits) - result.fraction));
            }
        }
    }

    private static BigDecimal exact(String name, double left, double right) {
        BigDecimal a = new BigDecimal(left);
        BigDecimal b = new BigDecimal(right);
        return name.startsWith("vmpy") ? a.multiply(b) : name.startsWith("vadd") ? a.add(b) : a.subtract(b);
    }

    /** Each row is one rule of the rounding, worked by hand. */
    @ParameterizedTest
    @CsvSource({
        "vadd_sf, 3f800000, 00000000, 4000007f", // 4k becomes 4k+1
        "vadd_sf, 3f800001, 00000000, 4000007f", // 4k+1 stays
        "vadd_sf, 3f800002, 00000000, 20000080", // 4k+2 becomes 2k+1 at the next exponent
        "vadd_sf, 3f800003, 00000000, 4000017f", // 4k+3 stays
        "vadd_sf, 3f800001, 33800000, 4000007f", // a remainder of exactly 1.5 goes down
        "vadd_sf, 3f800001, 33800001, 20000080", // and the least bit more does not
        "vadd_sf, 3f800002, 33800000, 20000080", // likewise at 2.5
        "vadd_sf, 3f800002, 33800001, 4000017f",
        "vadd_sf, 3f800000, 3f800000, 40000080", // a significand of two is halved
        "vadd_sf, bf800000, bf800000, bfffff80", // two negative terms invert the mantissa
        "vsub_sf, 40490fdb, 40490fdb, 00000000", // an exact zero
        "vmpy_qf32_sf, 00000000, bf800000, ffffff00", // and its opposite
        "vmpy_qf32_sf, 7f000000, 7f000000, 7fffffff", // overflow saturates
        "vmpy_qf32_sf, 7f000000, ff000000, 800000ff",
        "vmpy_qf32_sf, 00800000, 00800000, 00000000", // underflow gives the least magnitude
        "vmpy_qf32_sf, 00800000, 3e800000, 20000000" // one exponent below the least is shifted
    })
    void roundsByTheStatedRules(String name, String u, String v, String expected) {
        assertThat(vector("V6_" + name, splat(u), splat(v))).isEqualTo(splat(expected));
    }

    @ParameterizedTest
    @CsvSource({"00000000,00000000", "ffffff00,80000000", "4000007f,3f800001", "20000080,3f800002"})
    void convertsToTheNearestFloat(String qfloat, String expected) {
        assertThat(vector("V6_vconv_sf_qf32", splat(qfloat))).isEqualTo(splat(expected));
    }

    @ParameterizedTest
    @CsvSource({
        "sf_qf32, 7ffffffe, 7f7fffff", // the greatest float
        "sf_qf32, 400000ff, 7f800001", // the binade above it
        "sf_qf32, a00000ff, ffbfffff",
        "sf_qf32, 7fffffff, 7fffffff",
        "hf_qf16, 7ffe7ffe, 7bff7bff",
        "hf_qf16, 601fa01f, 7e01fdff",
        "hf_qf32, 4000008f, 7c007c00", // 65536 looks like an infinity
        "hf_qf32, 6000008f, 7e007e00",
        "hf_qf32, 7fffff8f, 7fff7fff", // rounding would leave that binade
        "hf_qf32, 40000090, 7fff7fff",
        "hf_qf32, 800000ff, ffffffff"
    })
    void aConversionThatOverflowsIsNotClampedToInfinity(String formats, String qfloat, String expected) {
        Datum source = formats.equals("hf_qf32") ? new VectorPair(splat(qfloat), splat(qfloat)) : splat(qfloat);

        assertThat(Samples.run("V6_vconv_" + formats, 64, source)).isEqualTo(splat(expected));
    }

    @Test
    void convertsToTheNearestHalf() {
        for (int trial = 0; trial < TRIALS; trial++) {
            Vector halves = lanes(Lane.H, 128, i -> Format.QF16.sample(random));
            Vector lo = lanes(Lane.W, 128, i -> (random.nextInt() & ~255) | random.nextInt(110, 140));
            VectorPair words = new VectorPair(lo, lanes(Lane.W, 128, i -> lo.word(i) ^ 0x5555_5500));
            Vector fromHalves = vector("V6_vconv_hf_qf16", halves);
            Vector fromWords = (Vector) Samples.run("V6_vconv_hf_qf32", 128, words);
            for (int i = 0; i < halves.halves(); i++) {
                assertThat(Samples.halfValue(fromHalves.half(i))).isEqualTo(Format.QF16.value(halves.half(i)));
                assertThat(Samples.halfValue(fromWords.half(i)))
                        .isEqualTo(Samples.nearestHalf(
                                Format.QF32.value(words.holding(i).word(i / 2))));
            }
        }
    }

    @Test
    void aLongDotProductStaysAccurate() {
        Vector sum = new Vector(128);
        double[] exact = new double[sum.words()];
        for (int step = 0; step < 1000; step++) {
            Vector u = lanes(Lane.W, 128, i -> Float.floatToIntBits(random.nextFloat()));
            Vector v = lanes(Lane.W, 128, i -> Float.floatToIntBits(random.nextFloat()));
            sum = vector("V6_vadd_qf32", sum, vector("V6_vmpy_qf32_sf", u, v));
            for (int i = 0; i < exact.length; i++) {
                exact[i] += Format.SF.value(u.word(i)) * Format.SF.value(v.word(i));
            }
        }
        Vector floats = vector("V6_vconv_sf_qf32", sum);
        for (int i = 0; i < exact.length; i++) {
            assertThat(Format.SF.value(floats.word(i))).isCloseTo(exact[i], within(exact[i] * 1e-5));
        }
    }

    private static Vector splat(String hex) {
        return lanes(Lane.W, 64, i -> Integer.parseUnsignedInt(hex, 16));
    }
}
