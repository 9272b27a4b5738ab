package hvx.sim.semantics;

import static hvx.sim.semantics.Samples.halfValue;
import static hvx.sim.semantics.Samples.lanes;
import static hvx.sim.semantics.Samples.nearestHalf;
import static hvx.sim.semantics.Samples.run;
import static hvx.sim.semantics.Samples.vector;
import static org.assertj.core.api.Assertions.assertThat;

import hvx.sim.operand.Datum;
import hvx.sim.operand.Vector;
import hvx.sim.operand.VectorPair;
import hvx.sim.operand.VectorPredicate;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** QEMU has no vector floats, so they are held to Java's arithmetic. Random bits include subnormals and NaNs. */
class VectorFloatsTest {
    private static final int BYTES = 128;

    @RepeatedTest(10)
    void floatsAreRoundedToNearest(RepetitionInfo repetition) {
        Random random = new Random(repetition.getCurrentRepetition());
        Vector u = Samples.noise(random, BYTES);
        Vector v = lanes(Lane.W, BYTES, i -> u.word(i) ^ (random.nextInt() & 0x83ff_ffff));

        assertFloats(vector("V6_vadd_sf_sf", u, v), i -> sf(u, i) + sf(v, i));
        assertFloats(vector("V6_vsub_sf_sf", u, v), i -> sf(u, i) - sf(v, i));
        assertFloats(vector("V6_vmpy_sf_sf", u, v), i -> sf(u, i) * sf(v, i));
        assertFloats(vector("V6_vfmax_sf", u, v), i -> Math.max(sf(u, i), sf(v, i)));
        assertFloats(vector("V6_vfmin_sf", u, v), i -> Math.min(sf(u, i), sf(v, i)));
        assertFloats(vector("V6_vfneg_sf", u), i -> -sf(u, i));
        assertFloats(vector("V6_vabs_sf", u), i -> Math.abs(sf(u, i)));
        assertFloats(vector("V6_vconv_sf_w", u), u::word);
    }

    @RepeatedTest(10)
    void halvesAreRoundedToNearest(RepetitionInfo repetition) {
        Random random = new Random(repetition.getCurrentRepetition());
        Vector u = Samples.noise(random, BYTES);
        Vector v = Samples.noise(random, BYTES);
        Vector x = Samples.noise(random, BYTES);
        Vector small = lanes(Lane.W, BYTES, i -> Float.floatToIntBits((float) (hf(u, i) * 1.2345)));

        assertHalves(vector("V6_vadd_hf_hf", u, v), i -> hf(u, i) + hf(v, i));
        assertHalves(vector("V6_vsub_hf_hf", u, v), i -> hf(u, i) - hf(v, i));
        assertHalves(vector("V6_vmpy_hf_hf", u, v), i -> hf(u, i) * hf(v, i));
        assertHalves(vector("V6_vmpy_hf_hf_acc", x, u, v), i -> hf(x, i) + hf(u, i) * hf(v, i));
        assertHalves(vector("V6_vfmax_hf", u, v), i -> Math.max(hf(u, i), hf(v, i)));
        assertHalves(vector("V6_vfmin_hf", u, v), i -> Math.min(hf(u, i), hf(v, i)));
        assertHalves(vector("V6_vfneg_hf", u), i -> -hf(u, i));
        assertHalves(vector("V6_vabs_hf", u), i -> Math.abs(hf(u, i)));
        assertHalves(vector("V6_vcvt_hf_h", u), u::half);
        assertHalves(vector("V6_vconv_hf_h", u), u::half);
        assertHalves(vector("V6_vcvt_hf_uh", u), u::unsignedHalf);
        assertHalves(vector("V6_vcvt_hf_sf", small, v), i -> sf(i % 2 == 0 ? small : v, i / 2));
        assertHalves(((VectorPair) run("V6_vcvt_hf_b", BYTES, u)).lo(), i -> Lane.B.get(u, i / 2 * 4 + i % 2));
        assertHalves(((VectorPair) run("V6_vcvt_hf_ub", BYTES, u)).hi(), i -> u.unsignedByte(i / 2 * 4 + i % 2 + 2));
    }

    @RepeatedTest(10)
    void wideningDealsEvenAndOddLanes(RepetitionInfo repetition) {
        Random random = new Random(repetition.getCurrentRepetition());
        Vector u = Samples.noise(random, BYTES);
        Vector v = Samples.noise(random, BYTES);
        VectorPair x = (VectorPair) run("V6_vcvt_sf_hf", BYTES, v);
        IntToDoubleFunction dot =
                i -> (float) (hf(u, 2 * i) * hf(v, 2 * i)) + (float) (hf(u, 2 * i + 1) * hf(v, 2 * i + 1));

        assertDealt(x, i -> hf(v, i));
        assertDealt(run("V6_vadd_sf_hf", BYTES, u, v), i -> hf(u, i) + hf(v, i));
        assertDealt(run("V6_vsub_sf_hf", BYTES, u, v), i -> hf(u, i) - hf(v, i));
        assertDealt(run("V6_vmpy_sf_hf", BYTES, u, v), i -> hf(u, i) * hf(v, i));
        assertDealt(run("V6_vmpy_sf_hf_acc", BYTES, x, u, v), i -> hf(v, i) + hf(u, i) * hf(v, i));
        assertDealt(run("V6_vadd_sf_bf", BYTES, u, v), i -> bf(u, i) + bf(v, i));
        assertDealt(run("V6_vsub_sf_bf", BYTES, u, v), i -> bf(u, i) - bf(v, i));
        assertDealt(run("V6_vmpy_sf_bf", BYTES, u, v), i -> bf(u, i) * bf(v, i));
        assertDealt(run("V6_vmpy_sf_bf_acc", BYTES, x, u, v), i -> Math.fma(bf(u, i), bf(v, i), (float) hf(v, i)));
        assertFloats(vector("V6_vdmpy_sf_hf", u, v), dot);
        assertFloats(vector("V6_vdmpy_sf_hf_acc", x.lo(), u, v), i -> sf(x.lo(), i) + dot.applyAsDouble(i));
    }

    @ParameterizedTest
    @CsvSource({
        "vconv_w_sf, 3ff33333, , 00000001", // 1.9
        "vconv_w_sf, bff33333, , ffffffff",
        "vconv_w_sf, 4f000000, , 7fffffff",
        "vconv_w_sf, 7fc00000, , 7fffffff",
        "vconv_w_sf, ffc00000, , 80000000",
        "vconv_h_hf, 7bffbf99, , 7fffffff", // 65504 and -1.9
        "vcvt_h_hf, 41003e00, , 00020002", // 2.5 and 1.5
        "vcvt_uh_hf, 7bffbc00, , ffe00000",
        "vcvt_b_hf, 5c003c00, dc004000, 807f0201", // 256 and 1, -256 and 2
        "vcvt_ub_hf, 5c003c00, dc004000, 00ff0201",
        "vcvt_bf_sf, 3f808000, 3f818000, 3f823f80", // ties go to even
        "vadd_sf_sf, 7f800000, ff800000, 7fffffff",
        "vmpy_hf_hf, 7c00fe00, 00003c00, 7fff7fff",
        "vmax_sf, 7fc00000, 7f800000, 7fc00000",
        "vmax_sf, ffc00000, ff800000, ff800000",
        "vmin_sf, 00000000, 80000000, 80000000",
        "vmin_sf, bf800000, c0000000, c0000000",
        "vmax_hf, bc003c00, c0004000, bc004000",
        "vmin_hf, bc003c00, c0004000, c0003c00",
        "vmax_bf, bf803f80, c0004000, bf804000",
        "vmin_bf, ffc03f80, c0004000, 7fff3f80"
    })
    void edgeCases(String name, String u, String v, String expected) {
        Vector result = v == null ? vector("V6_" + name, splat(u)) : vector("V6_" + name, splat(u), splat(v));

        assertThat(result).isEqualTo(splat(expected));
    }

    @ParameterizedTest
    @CsvSource({
        "sf, 3f800000, bf800000, f",
        "sf, c0000000, bf800000, 0",
        "sf, bf800000, c0000000, f",
        "sf, 3f800000, 3f800000, 0",
        "hf, bc003c00, c0004000, c",
        "bf, c0004000, bf803f80, 3"
    })
    void comparesBySignAndMagnitude(String format, String u, String v, String bitsOfAWord) {
        VectorPredicate greater = (VectorPredicate) run("V6_vgt" + format, BYTES, splat(u), splat(v));

        assertThat(greater.chunk(1)).isEqualTo(Long.parseUnsignedLong(bitsOfAWord.repeat(16), 16));
        assertThat(run("V6_vgt" + format + "_xor", BYTES, greater, splat(u), splat(v)))
                .isEqualTo(new VectorPredicate(BYTES));
    }

    private static void assertFloats(Vector actual, IntToDoubleFunction exact) {
        assertThat(list(actual.words(), i -> sf(actual, i)))
                .isEqualTo(list(actual.words(), i -> (float) exact.applyAsDouble(i)));
    }

    private static void assertHalves(Vector actual, IntToDoubleFunction exact) {
        assertThat(list(actual.halves(), i -> hf(actual, i)))
                .isEqualTo(list(actual.halves(), i -> nearestHalf(exact.applyAsDouble(i))));
    }

    private static void assertDealt(Datum pair, IntToDoubleFunction exact) {
        assertFloats(((VectorPair) pair).lo(), i -> exact.applyAsDouble(2 * i));
        assertFloats(((VectorPair) pair).hi(), i -> exact.applyAsDouble(2 * i + 1));
    }

    /** Boxed doubles tell the zeros apart, and take all NaNs as equal. */
    private static List<Double> list(int count, IntToDoubleFunction value) {
        return IntStream.range(0, count).mapToDouble(value).boxed().toList();
    }

    private static float sf(Vector vector, int i) {
        return Float.intBitsToFloat(vector.word(i));
    }

    private static float bf(Vector vector, int i) {
        return Float.intBitsToFloat(vector.half(i) << 16);
    }

    private static double hf(Vector vector, int i) {
        return halfValue(vector.half(i));
    }

    private static Vector splat(String hex) {
        return lanes(Lane.W, BYTES, i -> Integer.parseUnsignedInt(hex, 16));
    }
}
