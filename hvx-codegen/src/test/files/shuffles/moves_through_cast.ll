; run: lower
; passes: shuffles
; target: v68 64
; The narrow lanes fill one register, the wide ones two.
; count: 1 vdelta
define <16 x i64> @f(<16 x i32> %a) {
  %w = sext <16 x i32> %a to <16 x i64>
  %r = shufflevector <16 x i64> %w, <16 x i64> poison, <16 x i32> <i32 15, i32 14, i32 13, i32 12, i32 11, i32 10, i32 9, i32 8, i32 7, i32 6, i32 5, i32 4, i32 3, i32 2, i32 1, i32 0>
  ret <16 x i64> %r
}
