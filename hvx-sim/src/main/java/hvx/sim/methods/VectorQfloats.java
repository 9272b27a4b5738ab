package hvx.sim.methods;

import hvx.sim.operand.Vector;
import hvx.sim.operand.VectorPair;

/** HVX qfloat arithmetic and conversions. */
final class VectorQfloats {
    private VectorQfloats() {}

    @Semantics({
        "V6_v{add=false|sub=true}_sf(sf,sf)",
        "V6_v{add=false|sub=true}_qf32(qf32,qf32)",
        "V6_v{add=false|sub=true}_qf32_mix(qf32,sf)"
    })
    static void addWords(boolean subtract, Qfloat left, Qfloat right, Vector d, Vector u, Vector v) {
        for (int i = 0; i < d.words(); i++) {
            d.setWord(i, Qfloat.QF32.add(subtract, left, u.word(i), right, v.word(i)));
        }
    }

    @Semantics({
        "V6_v{add=false|sub=true}_hf(hf,hf)",
        "V6_v{add=false|sub=true}_qf16(qf16,qf16)",
        "V6_v{add=false|sub=true}_qf16_mix(qf16,hf)"
    })
    static void addHalves(boolean subtract, Qfloat left, Qfloat right, Vector d, Vector u, Vector v) {
        for (int i = 0; i < d.halves(); i++) {
            d.setHalf(i, Qfloat.QF16.add(subtract, left, u.half(i), right, v.half(i)));
        }
    }

    @Semantics("V6_vmpy_qf32{=qf32|_sf=sf}")
    static void multiplyWords(Qfloat format, Vector d, Vector u, Vector v) {
        for (int i = 0; i < d.words(); i++) {
            d.setWord(i, Qfloat.QF32.multiply(format, u.word(i), format, v.word(i)));
        }
    }

    @Semantics({"V6_vmpy_qf16(qf16,qf16)", "V6_vmpy_qf16_hf(hf,hf)", "V6_vmpy_qf16_mix_hf(qf16,hf)"})
    static void multiplyHalves(Qfloat left, Qfloat right, Vector d, Vector u, Vector v) {
        for (int i = 0; i < d.halves(); i++) {
            d.setHalf(i, Qfloat.QF16.multiply(left, u.half(i), right, v.half(i)));
        }
    }

    @Semantics({"V6_vmpy_qf32_qf16(qf16,qf16)", "V6_vmpy_qf32_hf(hf,hf)", "V6_vmpy_qf32_mix_hf(qf16,hf)"})
    static void multiplyWidening(Qfloat left, Qfloat right, VectorPair d, Vector u, Vector v) {
        for (int i = 0; i < u.halves(); i++) {
            d.holding(i).setWord(i >> 1, Qfloat.QF32.multiply(left, u.half(i), right, v.half(i)));
        }
    }

    @Semantics("V6_vconv_sf_qf32")
    static void toFloats(Vector d, Vector u) {
        for (int i = 0; i < d.words(); i++) {
            d.setWord(i, Qfloat.QF32.convertTo(IeeeFormat.SF, u.word(i)));
        }
    }

    @Semantics("V6_vconv_hf_qf16")
    static void toHalves(Vector d, Vector u) {
        for (int i = 0; i < d.halves(); i++) {
            d.setHalf(i, Qfloat.QF16.convertTo(IeeeFormat.HF, u.half(i)));
        }
    }

    @Semantics("V6_vconv_hf_qf32")
    static void narrowToHalves(Vector d, VectorPair u) {
        for (int i = 0; i < d.halves(); i++) {
            d.setHalf(i, Qfloat.QF32.convertTo(IeeeFormat.HF, u.holding(i).word(i >> 1)));
        }
    }
}
