; run: lower
; passes: types
; Intrinsics mix with generic operations; cutting and joining registers costs nothing, and assembly stays.
; count: 1 asm sideeffect
; count: 2 V6.vcombine
; count: 1 V6.vaddh.dv
; count: 0 @llvm.hexagon.V6.v(shuff(vdd|[bh]\.)|deal|pack|unpack)
define void @f(ptr noalias %out, ptr noalias %a, ptr noalias %b, i32 %n) "target-cpu"="hexagonv66" {
  %x = load <32 x i32>, ptr %a, align 1
  %y = load <32 x i32>, ptr %b, align 1
  %both = shufflevector <32 x i32> %x, <32 x i32> %y, <64 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15, i32 16, i32 17, i32 18, i32 19, i32 20, i32 21, i32 22, i32 23, i32 24, i32 25, i32 26, i32 27, i32 28, i32 29, i32 30, i32 31, i32 32, i32 33, i32 34, i32 35, i32 36, i32 37, i32 38, i32 39, i32 40, i32 41, i32 42, i32 43, i32 44, i32 45, i32 46, i32 47, i32 48, i32 49, i32 50, i32 51, i32 52, i32 53, i32 54, i32 55, i32 56, i32 57, i32 58, i32 59, i32 60, i32 61, i32 62, i32 63>
  %pair = call <64 x i32> @llvm.hexagon.V6.vaddh.dv.128B(<64 x i32> %both, <64 x i32> splat (i32 5))
  call void asm sideeffect "", ""()
  %halves = bitcast <64 x i32> %pair to <128 x i16>
  %r = xor <128 x i16> %halves, splat (i16 3)
  store <128 x i16> %r, ptr %out, align 1
  ret void
}

declare <64 x i32> @llvm.hexagon.V6.vaddh.dv.128B(<64 x i32>, <64 x i32>)
