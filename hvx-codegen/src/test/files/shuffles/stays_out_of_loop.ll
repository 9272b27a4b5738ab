; run: lower
; passes: shuffles
; target: v68 64
; The permutation before the loop is not folded into the rotation inside it.
; count: 1 vror
; count: 2 delta
define void @f(<16 x i32> %a, ptr %p, i8 %n) {
entry:
  %x = shufflevector <16 x i32> %a, <16 x i32> poison, <16 x i32> <i32 7, i32 12, i32 1, i32 9, i32 14, i32 3, i32 0, i32 10, i32 5, i32 15, i32 2, i32 8, i32 13, i32 6, i32 11, i32 4>
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %r = shufflevector <16 x i32> %x, <16 x i32> poison, <16 x i32> <i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15, i32 0, i32 1, i32 2, i32 3, i32 4>
  store volatile <16 x i32> %r, ptr %p
  %next = add i8 %i, 1
  %done = icmp eq i8 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
