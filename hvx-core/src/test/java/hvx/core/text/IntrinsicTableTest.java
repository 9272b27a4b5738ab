package hvx.core.text;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.core.ir.Function;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.IntrinsicTable;
import hvx.core.isa.HexagonOp;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IntrinsicTableTest {
    /** As {@code llvm-dis} writes them. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "<64 x i16> @llvm.smax.v64i16(<64 x i16>, <64 x i16>)",
                "{ <4 x i8>, <4 x i1> } @llvm.sadd.with.overflow.v4i8(<4 x i8>, <4 x i8>)",
                "i8 @llvm.ucmp.i8.i32(i32, i32)",
                "<2 x bfloat> @llvm.powi.v2bf16.i32(<2 x bfloat>, i32)",
                "<2 x i8> @llvm.fptosi.sat.v2i8.v2f16(<2 x half>)",
                "i64 @llvm.llround.i64.f64(double)",
                "i1 @llvm.is.fpclass.f32(float, i32)",
                "float @llvm.vector.reduce.fadd.v4f32(float, <4 x float>)",
                "i32 @llvm.vector.reduce.umin.v4i32(<4 x i32>)",
                "<4 x i8> @llvm.masked.load.v4i8.p1(ptr addrspace(1), <4 x i1>, <4 x i8>)",
                "void @llvm.masked.store.v4i8.p0(<4 x i8>, ptr, <4 x i1>)",
                "ptr @llvm.ptrmask.p0.i32(ptr, i32)",
                "ptr @llvm.ptr.annotation.p0.p0(ptr, ptr, ptr, i32, ptr)",
                "void @llvm.memset.p0.i32(ptr, i8, i32, i1)",
                "float @llvm.convert.from.fp16.f32(i16)",
                "void @llvm.assume(i1)"
            })
    void spellsTheNameThatItRead(String declaration) {
        Function declared = declared(declaration);

        assertThat(IntrinsicTable.name(declared.intrinsic(), declared.signature()))
                .isEqualTo(declared.name());
    }

    @ParameterizedTest
    @CsvSource({
        "smax, NONE,, 0",
        "llvm., UNKNOWN,, 0",
        "llvm.none, UNKNOWN,, 0",
        "llvm.vp.add.v4i32, UNKNOWN,, 0",
        "llvm.hexagon.V6.pred.and.n, HEXAGON, V6_pred_and_n, 64",
        "llvm.hexagon.V6.pred.and.n.128B, HEXAGON, V6_pred_and_n, 128",
        "llvm.hexagon.V6.pred.typecast.128B.v64i1.v128i1, HEXAGON, V6_pred_typecast, 128",
        "llvm.hexagon.V6.later.128B, HEXAGON,, 128",
        "llvm.hexagon.circ.ldb, HEXAGON, circ_ldb, 0",
        "llvm.hexagon.load, HEXAGON,, 0",
        "llvm.hexagon.128B, HEXAGON,, 0"
    })
    void knowsADeclarationByItsName(String name, Intrinsic intrinsic, HexagonOp op, int vectorBytes) {
        Function declared = declared("void @" + name + "()");

        assertThat(declared.intrinsic()).isEqualTo(intrinsic);
        assertThat(declared.hexagonOp().orElse(null)).isEqualTo(op);
        assertThat(declared.intrinsicVectorBytes()).isEqualTo(vectorBytes);
    }

    private static Function declared(String declaration) {
        return (Function) Samples.read("declare " + declaration).globals().getOnly();
    }
}
