; run: lower
; passes: types
; Sums take qfloat operands as they are.
; count: 1 V6.vmpy.qf32.sf
; count: 1 V6.vadd.qf32.mix
; count: 1 V6.vsub.qf32.mix
; count: 1 V6.vconv.sf.qf32
define void @f(ptr noalias %out, ptr noalias %a, ptr noalias %b, i32 %n) "target-cpu"="hexagonv68" "target-features"="+hvxv68,+hvx-length128b,+hvx-qfloat" {
  %x = load <32 x i8>, ptr %a, align 1
  %y = load <32 x i8>, ptr %b, align 1
  %fx = uitofp <32 x i8> %x to <32 x float>
  %fy = uitofp <32 x i8> %y to <32 x float>
  %m = call <32 x float> @llvm.fmuladd.v32f32(<32 x float> %fx, <32 x float> %fy, <32 x float> splat (float 900.0))
  %r = fsub <32 x float> %m, %fy
  store <32 x float> %r, ptr %out, align 1
  ret void
}

declare <32 x float> @llvm.fmuladd.v32f32(<32 x float>, <32 x float>, <32 x float>)
