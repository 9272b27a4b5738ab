; run: compile
; passes:
; argument: n 1 14
; The second load is temporary, and the sum is stored as it is made.
; remark: takes 2 packets an iteration, in 1 stage; the bound is 2, set by vector loads
; expect: \.tmp = vmem
; expect: = v\d+\.new
define void @f(ptr noalias %out, ptr %a, ptr %b, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x.at = getelementptr <32 x i32>, ptr %a, i32 %i
  %x = load <32 x i32>, ptr %x.at, align 128
  %y.at = getelementptr <32 x i32>, ptr %b, i32 %i
  %y = load <32 x i32>, ptr %y.at, align 128
  %s = add <32 x i32> %x, %y
  %s.to = getelementptr <32 x i32>, ptr %out, i32 %i
  store <32 x i32> %s, ptr %s.to, align 128
  %next = add nuw i32 %i, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
