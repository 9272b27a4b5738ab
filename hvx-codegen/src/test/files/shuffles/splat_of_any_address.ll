; run: lower
; passes: shuffles
; target: v68 64
; A whole vector with align 4 may lie anywhere, where a scalar load would fault.
; count: 0 load i32
; count: 1 vdelta
define <16 x i32> @f(ptr %p) {
  %v = load <16 x i32>, ptr %p, align 4
  %e = extractelement <16 x i32> %v, i32 3
  %i = insertelement <16 x i32> poison, i32 %e, i32 0
  %s = shufflevector <16 x i32> %i, <16 x i32> poison, <16 x i32> <i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0>
  ret <16 x i32> %s
}
