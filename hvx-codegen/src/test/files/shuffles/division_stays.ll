; run: lower
; passes: shuffles
; target: v68 64
; Moved down, the rotation would divide by the lanes that it drops.
; count: 2 vror
define <8 x i32> @f(<16 x i32> %a, <16 x i32> %b) {
  %x = shufflevector <16 x i32> %a, <16 x i32> poison, <8 x i32> <i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11>
  %y = shufflevector <16 x i32> %b, <16 x i32> poison, <8 x i32> <i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11>
  %q = udiv <8 x i32> %x, %y
  ret <8 x i32> %q
}
