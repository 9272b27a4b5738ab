; run: lower
; passes: types
; -mno-hvx-qfloat outweighs fast-math flags.
; remark: fmul of <32 x float> is exact integer code
; count: 0 qf32|fmul
define void @f(ptr noalias %out, ptr noalias %a) "target-cpu"="hexagonv73" "target-features"="+hvxv73,+hvx-length128b,-hvx-qfloat" {
  %x = load <32 x i8>, ptr %a, align 1
  %fx = uitofp <32 x i8> %x to <32 x float>
  %r = fmul fast <32 x float> %fx, splat (float 0.75)
  store <32 x float> %r, ptr %out, align 1
  ret void
}
