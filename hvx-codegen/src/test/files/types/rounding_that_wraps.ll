; run: lower
; passes: types
; The added half may wrap the sum, so the shift must not do the rounding.
; count: 0 rndsat
define void @f(ptr noalias %out, ptr noalias %a, ptr noalias %b, i32 %n) "target-cpu"="hexagonv66" {
  %x = load <128 x i16>, ptr %a, align 1
  %y = load <128 x i16>, ptr %b, align 1
  %s = add <128 x i16> %x, splat (i16 8)
  %u = ashr <128 x i16> %s, splat (i16 4)
  %lo = call <128 x i16> @llvm.smax.v128i16(<128 x i16> %u, <128 x i16> zeroinitializer)
  %hi = call <128 x i16> @llvm.smin.v128i16(<128 x i16> %lo, <128 x i16> splat (i16 255))
  %r = trunc <128 x i16> %hi to <128 x i8>
  store <128 x i8> %r, ptr %out, align 1
  ret void
}

declare <128 x i16> @llvm.smax.v128i16(<128 x i16>, <128 x i16>)
declare <128 x i16> @llvm.smin.v128i16(<128 x i16>, <128 x i16>)
