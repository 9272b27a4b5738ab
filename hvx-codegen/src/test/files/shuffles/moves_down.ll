; run: lower
; passes: shuffles
; target: v68 64
; One reversal after the sum replaces two before it.
; remark: moved shuffles down through 2
; count: 1 vdelta
define <16 x i32> @f(<16 x i32> %a, <16 x i32> %b) {
  %x = shufflevector <16 x i32> %a, <16 x i32> poison, <16 x i32> <i32 15, i32 14, i32 13, i32 12, i32 11, i32 10, i32 9, i32 8, i32 7, i32 6, i32 5, i32 4, i32 3, i32 2, i32 1, i32 0>
  %y = shufflevector <16 x i32> %b, <16 x i32> poison, <16 x i32> <i32 15, i32 14, i32 13, i32 12, i32 11, i32 10, i32 9, i32 8, i32 7, i32 6, i32 5, i32 4, i32 3, i32 2, i32 1, i32 0>
  %s = add <16 x i32> %x, %y
  %t = xor <16 x i32> %s, <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15>
  ret <16 x i32> %t
}
