; run: lower
; passes: types
; Saturates at each step, and leaves the tighter bound to the bytes.
; count: 0 V6.vm(in|ax)[wh]
; count: 1 V6.vminub
define void @f(ptr noalias %out, ptr noalias %a, ptr noalias %b, i32 %n) "target-cpu"="hexagonv66" {
  %x = load <128 x i32>, ptr %a, align 1
  %y = load <128 x i32>, ptr %b, align 1
  %lo = call <128 x i32> @llvm.smax.v128i32(<128 x i32> %x, <128 x i32> zeroinitializer)
  %hi = call <128 x i32> @llvm.smin.v128i32(<128 x i32> %lo, <128 x i32> splat (i32 200))
  %r = trunc <128 x i32> %hi to <128 x i8>
  store <128 x i8> %r, ptr %out, align 1
  ret void
}

declare <128 x i32> @llvm.smax.v128i32(<128 x i32>, <128 x i32>)
declare <128 x i32> @llvm.smin.v128i32(<128 x i32>, <128 x i32>)
