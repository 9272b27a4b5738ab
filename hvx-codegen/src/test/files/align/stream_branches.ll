; case: a condition that never changes is tested once
; run: align
; remark: realigned loop %loop: realigning pays
; count: 2 br .*label %hvx.epilogue
define void @f(ptr noalias %out, ptr %a, i32 %n, i1 %clamps) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %store ]
  %from = getelementptr i8, ptr %a, i32 %i
  %x = load <32 x i32>, ptr %from, align 1
  br i1 %clamps, label %clamp, label %store
clamp:
  %positive = call <32 x i32> @llvm.smax.v32i32(<32 x i32> %x, <32 x i32> zeroinitializer)
  br label %store
store:
  %y = phi <32 x i32> [ %x, %loop ], [ %positive, %clamp ]
  %to = getelementptr i8, ptr %out, i32 %i
  store <32 x i32> %y, ptr %to, align 1
  %next = add nsw i32 %i, 128
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; case: a short branch becomes a select
; run: align
; remark: realigned loop %loop: realigning touches memory less often
; count: 1 br .*label %hvx.epilogue
define void @f(ptr noalias %out, ptr %a, i32 %n, i32 %special) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %store ]
  %from = getelementptr i8, ptr %a, i32 %i
  %x = load <32 x i32>, ptr %from, align 1
  %early = icmp ult i32 %i, %special
  br i1 %early, label %double, label %store
double:
  %twice = add <32 x i32> %x, %x
  br label %store
store:
  %y = phi <32 x i32> [ %x, %loop ], [ %twice, %double ]
  %to = getelementptr i8, ptr %out, i32 %i
  store <32 x i32> %y, ptr %to, align 1
  %next = add nsw i32 %i, 128
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; case: a test at the top moves to the end
; run: align
; remark: realigned loop %loop: realigning pays
define void @f(ptr noalias %out, ptr %a, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i32 %i, %n
  br i1 %more, label %body, label %exit
body:
  %from = getelementptr i8, ptr %a, i32 %i
  %to = getelementptr i8, ptr %out, i32 %i
  %x = load <32 x i32>, ptr %from, align 1
  store <32 x i32> %x, ptr %to, align 1
  %next = add nsw i32 %i, 128
  br label %loop
exit:
  ret void
}
