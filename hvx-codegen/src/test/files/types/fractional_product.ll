; run: lower
; passes: types
; A rounded product of fractions.
; count: 1 V6\.
; count: 1 V6.vmpyhvsrs
define void @f(ptr noalias %out, ptr noalias %a, ptr noalias %b, i32 %n) "target-cpu"="hexagonv66" {
  %x = load <64 x i16>, ptr %a, align 1
  %y = load <64 x i16>, ptr %b, align 1
  %wx = sext <64 x i16> %x to <64 x i32>
  %wy = sext <64 x i16> %y to <64 x i32>
  %p = mul nsw <64 x i32> %wx, %wy
  %s = add nsw <64 x i32> %p, splat (i32 16384)
  %u = ashr <64 x i32> %s, splat (i32 15)
  %c = call <64 x i32> @llvm.smin.v64i32(<64 x i32> %u, <64 x i32> splat (i32 32767))
  %r = trunc <64 x i32> %c to <64 x i16>
  store <64 x i16> %r, ptr %out, align 1
  ret void
}

declare <64 x i32> @llvm.smin.v64i32(<64 x i32>, <64 x i32>)
