; run: lower
; passes: shuffles
; target: v68 64
; The lane is loaded before the store that may change it.
; remark: loads its lane as a scalar
; count: 1 load i32
; count: 0 load <
define <16 x i32> @f(ptr %p, ptr %q) {
  %v = load <4 x i32>, ptr %p, align 4
  store <16 x i32> zeroinitializer, ptr %q, align 4
  %s = shufflevector <4 x i32> %v, <4 x i32> poison, <16 x i32> <i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2>
  ret <16 x i32> %s
}
