; run: lower
; passes: shuffles
; target: v68 64
; Folded, each rotation would need networks of its own.
; count: 3 vror
; count: 2 delta
define void @f(<16 x i32> %a, ptr %p) {
  %x = shufflevector <16 x i32> %a, <16 x i32> poison, <16 x i32> <i32 7, i32 12, i32 1, i32 9, i32 14, i32 3, i32 0, i32 10, i32 5, i32 15, i32 2, i32 8, i32 13, i32 6, i32 11, i32 4>
  %r3 = shufflevector <16 x i32> %x, <16 x i32> poison, <16 x i32> <i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15, i32 0, i32 1, i32 2>
  store volatile <16 x i32> %r3, ptr %p
  %r5 = shufflevector <16 x i32> %x, <16 x i32> poison, <16 x i32> <i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15, i32 0, i32 1, i32 2, i32 3, i32 4>
  store volatile <16 x i32> %r5, ptr %p
  %r9 = shufflevector <16 x i32> %x, <16 x i32> poison, <16 x i32> <i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15, i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8>
  store volatile <16 x i32> %r9, ptr %p
  ret void
}
