; run: align
; option: always
; Foreign bytes at the edges could divide by zero.
; remark: store stream %out, step 128, offset 0, run-time shift
define void @f(ptr noalias %out, ptr %a, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i8, ptr %a, i32 %i
  %to = getelementptr i8, ptr %out, i32 %i
  %x = load <32 x i32>, ptr %from, align 1
  %odd = or <32 x i32> %x, splat (i32 1)
  %quotient = udiv <32 x i32> splat (i32 1000), %odd
  store <32 x i32> %quotient, ptr %to, align 1
  %next = add nsw i32 %i, 128
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
