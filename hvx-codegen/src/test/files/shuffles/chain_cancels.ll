; run: lower
; passes: shuffles
; target: v68 64
; Two reversals, through a bitcast, are no shuffle at all.
; count: 0 shufflevector|call
define <16 x float> @f(<16 x i32> %a) {
  %r = shufflevector <16 x i32> %a, <16 x i32> poison, <16 x i32> <i32 15, i32 14, i32 13, i32 12, i32 11, i32 10, i32 9, i32 8, i32 7, i32 6, i32 5, i32 4, i32 3, i32 2, i32 1, i32 0>
  %c = bitcast <16 x i32> %r to <16 x float>
  %s = shufflevector <16 x float> %c, <16 x float> poison, <16 x i32> <i32 15, i32 14, i32 13, i32 12, i32 11, i32 10, i32 9, i32 8, i32 7, i32 6, i32 5, i32 4, i32 3, i32 2, i32 1, i32 0>
  ret <16 x float> %s
}
