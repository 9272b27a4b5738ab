; run: align
; remark: load stream %a - 1, step 128, offsets 0 1 2
define void @f(ptr noalias %out, ptr %a, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i8, ptr %a, i32 %i
  %to = getelementptr i8, ptr %out, i32 %i
  %before = getelementptr i8, ptr %from, i32 -1
  %after = getelementptr i8, ptr %from, i32 1
  %x = load <128 x i8>, ptr %before, align 1
  %y = load <128 x i8>, ptr %from, align 1
  %z = load <128 x i8>, ptr %after, align 1
  %part = add <128 x i8> %x, %y
  %sum = add <128 x i8> %part, %z
  store <128 x i8> %sum, ptr %to, align 1
  %next = add nsw i32 %i, 128
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
