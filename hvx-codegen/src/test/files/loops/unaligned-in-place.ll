; run: compile
; passes:
; argument: n 1 14
; Each load goes before the store to the block that they share, so it does not wait for it.
; remark: takes 2 packets an iteration, in 2 stages
define void @f(ptr %out, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x.at = getelementptr <32 x i32>, ptr %out, i32 %i
  %x = load <32 x i32>, ptr %x.at, align 1
  %s = add <32 x i32> %x, %x
  %s.to = getelementptr <32 x i32>, ptr %out, i32 %i
  store <32 x i32> %s, ptr %s.to, align 1
  %next = add nuw i32 %i, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
