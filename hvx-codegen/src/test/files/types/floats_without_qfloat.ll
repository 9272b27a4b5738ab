; run: lower
; passes: types
; Before v68 a sum is integer code even under fast-math flags. What has no sequence here is done in scalar registers.
; remark: a lane at a time
; remark: fadd of <8 x float> is exact integer code; it would be faster with -mhvx-ieee-fp or -mhvx-qfloat (inexact), from v68 on
; count: 0 fadd|qf32
; count: 8 @llvm.sqrt.f32
define void @f(ptr noalias %out, ptr noalias %a, ptr noalias %b, i32 %n) "target-cpu"="hexagonv66" {
  %x = load <8 x i8>, ptr %a, align 1
  %y = load <8 x i8>, ptr %b, align 1
  %fx = uitofp <8 x i8> %x to <8 x float>
  %s = fadd fast <8 x float> %fx, splat (float 1.5)
  %r = call <8 x float> @llvm.sqrt.v8f32(<8 x float> %s)
  store <8 x float> %r, ptr %out, align 1
  ret void
}

declare <8 x float> @llvm.sqrt.v8f32(<8 x float>)
