; run: align
; The second loop runs three times at most.
; remark: left loop %rest: the loop only does the few iterations
define void @f(ptr noalias %out, ptr %a, i32 %n) {
entry:
  br label %skip
skip:
  %count = phi i32 [ %n, %entry ], [ %fewer, %skip ]
  %fewer = add i32 %count, -512
  %more = icmp sgt i32 %fewer, 511
  br i1 %more, label %skip, label %rest
rest:
  %left = phi i32 [ %fewer, %skip ], [ %next, %rest ]
  %from = getelementptr i8, ptr %a, i32 %left
  %to = getelementptr i8, ptr %out, i32 %left
  %x = load <32 x i32>, ptr %from, align 1
  store <32 x i32> %x, ptr %to, align 1
  %next = add nsw i32 %left, -128
  %again = icmp sgt i32 %next, 127
  br i1 %again, label %rest, label %exit
exit:
  ret void
}
