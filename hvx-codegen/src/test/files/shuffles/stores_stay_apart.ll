; run: lower
; passes: shuffles
; target: v68 64
; The load between the stores may read the first.
; count: 2 store
define i32 @f(<16 x i32> %a, ptr %p, ptr %q) {
  %lo = shufflevector <16 x i32> %a, <16 x i32> poison, <8 x i32> <i32 0, i32 2, i32 4, i32 6, i32 8, i32 10, i32 12, i32 14>
  %hi = shufflevector <16 x i32> %a, <16 x i32> poison, <8 x i32> <i32 1, i32 3, i32 5, i32 7, i32 9, i32 11, i32 13, i32 15>
  %next = getelementptr i8, ptr %p, i32 32
  store <8 x i32> %hi, ptr %next, align 4
  %seen = load i32, ptr %q, align 4
  store <8 x i32> %lo, ptr %p, align 4
  ret i32 %seen
}
