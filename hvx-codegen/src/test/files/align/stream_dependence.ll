; run: align
; option: always
; remark: an iteration reads or overwrites what a nearby one stores
define void @f(ptr noalias %out, ptr %a, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i8, ptr %a, i32 %i
  %to = getelementptr i8, ptr %out, i32 %i
  %x = load <32 x i32>, ptr %to, align 1
  %ahead = getelementptr i8, ptr %to, i32 130
  store <32 x i32> %x, ptr %ahead, align 1
  %next = add nsw i32 %i, 128
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
