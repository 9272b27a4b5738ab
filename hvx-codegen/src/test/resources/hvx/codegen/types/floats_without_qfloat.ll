; Before v68 a vector of floats is computed in scalar registers.
; remark: a lane at a time
; count: 8 fadd float
; count: 8 @llvm.sqrt.f32
define void @f(ptr noalias %out, ptr noalias %a, ptr noalias %b, i32 %n) "target-cpu"="hexagonv66" {
  %x = load <8 x i8>, ptr %a, align 1
  %y = load <8 x i8>, ptr %b, align 1
  %fx = uitofp <8 x i8> %x to <8 x float>
  %s = fadd <8 x float> %fx, splat (float 1.5)
  %r = call <8 x float> @llvm.sqrt.v8f32(<8 x float> %s)
  store <8 x float> %r, ptr %out, align 1
  ret void
}

declare <8 x float> @llvm.sqrt.v8f32(<8 x float>)
