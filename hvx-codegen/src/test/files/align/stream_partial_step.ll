; run: align
; option: always
; remark: left loop %loop: the step is not a whole number of vectors
define void @f(ptr noalias %out, ptr %a, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i8, ptr %a, i32 %i
  %to = getelementptr i8, ptr %out, i32 %i
  %x = load <32 x i32>, ptr %from, align 1
  store <32 x i32> %x, ptr %to, align 1
  %next = add nsw i32 %i, 96
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
