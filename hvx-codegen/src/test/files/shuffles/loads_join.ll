; run: lower
; passes: shuffles
; target: v68 64
; Two halves make one load, at the first of them.
; remark: joined 2 loads
; count: 1 load
define <16 x i32> @f(ptr %p) {
  %next = getelementptr i8, ptr %p, i32 32
  %b = load <8 x i32>, ptr %next, align 4
  %a = load <8 x i32>, ptr %p, align 4
  %z = shufflevector <8 x i32> %a, <8 x i32> %b, <16 x i32> <i32 0, i32 8, i32 1, i32 9, i32 2, i32 10, i32 3, i32 11, i32 4, i32 12, i32 5, i32 13, i32 6, i32 14, i32 7, i32 15>
  ret <16 x i32> %z
}
