; run: align
; The rows are combined first, so two of them need the slides of one.
; remark: modelled cycles an iteration go from 9 to 3
define void @f(ptr %out, ptr %a, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr [1 x i8], ptr %a, i32 %i
  %to = getelementptr [1 x i8], ptr %out, i32 %i
  %at.a0 = getelementptr i8, ptr %from, i32 0
  %a0 = load <32 x i32>, ptr %at.a0, align 1
  %at.a1 = getelementptr i8, ptr %from, i32 4
  %a1 = load <32 x i32>, ptr %at.a1, align 1
  %at.a2 = getelementptr i8, ptr %from, i32 8
  %a2 = load <32 x i32>, ptr %at.a2, align 1
  %at.b0 = getelementptr i8, ptr %from, i32 4096
  %b0 = load <32 x i32>, ptr %at.b0, align 1
  %at.b1 = getelementptr i8, ptr %from, i32 4100
  %b1 = load <32 x i32>, ptr %at.b1, align 1
  %at.b2 = getelementptr i8, ptr %from, i32 4104
  %b2 = load <32 x i32>, ptr %at.b2, align 1
  %s1 = add nsw <32 x i32> %a0, %a1
  %s2 = add nsw <32 x i32> %s1, %a2
  %s3 = add nsw <32 x i32> %b0, %b1
  %s4 = add nsw <32 x i32> %s3, %b2
  %result = add nsw <32 x i32> %s2, %s4
  store <32 x i32> %result, ptr %to, align 1
  %next = add nsw i32 %i, 128
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
