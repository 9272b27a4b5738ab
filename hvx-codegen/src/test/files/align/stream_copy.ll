; run: align
; A copy needs one shift, in the phase of its store.
; remark: realigned loop %loop: realigning pays: modelled cycles an iteration go from 2 to 1
; remark: store stream %out, step 128, offset 0, no shift (sets the phase)
define void @f(ptr noalias %out, ptr %a, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i8, ptr %a, i32 %i
  %to = getelementptr i8, ptr %out, i32 %i
  %x = load <32 x i32>, ptr %from, align 1
  store <32 x i32> %x, ptr %to, align 1
  %next = add nsw i32 %i, 128
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
