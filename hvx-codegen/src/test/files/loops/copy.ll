; run: compile
; passes:
; argument: n 1 14
; A load feeds a store in its own packet.
; remark: takes 1 packet an iteration, in 1 stage; the bound is 1, set by vector loads
; expect: = v\d+\.new
define void @f(ptr noalias %out, ptr %a, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x.at = getelementptr <32 x i32>, ptr %a, i32 %i
  %x = load <32 x i32>, ptr %x.at, align 128
  %x.to = getelementptr <32 x i32>, ptr %out, i32 %i
  store <32 x i32> %x, ptr %x.to, align 128
  %next = add nuw i32 %i, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
