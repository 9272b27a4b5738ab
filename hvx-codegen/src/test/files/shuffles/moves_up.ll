; run: lower
; passes: shuffles
; target: v68 64
; Both fields are scaled, so the records need not come apart. Only one product may assume no wrap.
; remark: moved shuffles up through 1
; count: 0 call|nsw
; count: 1 mul <32 x i32>
define <32 x i32> @f(<32 x i32> %a) {
  %re = shufflevector <32 x i32> %a, <32 x i32> poison, <16 x i32> <i32 0, i32 2, i32 4, i32 6, i32 8, i32 10, i32 12, i32 14, i32 16, i32 18, i32 20, i32 22, i32 24, i32 26, i32 28, i32 30>
  %im = shufflevector <32 x i32> %a, <32 x i32> poison, <16 x i32> <i32 1, i32 3, i32 5, i32 7, i32 9, i32 11, i32 13, i32 15, i32 17, i32 19, i32 21, i32 23, i32 25, i32 27, i32 29, i32 31>
  %x = mul nsw <16 x i32> %re, splat (i32 3)
  %y = mul <16 x i32> %im, splat (i32 5)
  %z = shufflevector <16 x i32> %x, <16 x i32> %y, <32 x i32> <i32 0, i32 16, i32 1, i32 17, i32 2, i32 18, i32 3, i32 19, i32 4, i32 20, i32 5, i32 21, i32 6, i32 22, i32 7, i32 23, i32 8, i32 24, i32 9, i32 25, i32 10, i32 26, i32 11, i32 27, i32 12, i32 28, i32 13, i32 29, i32 14, i32 30, i32 15, i32 31>
  ret <32 x i32> %z
}
