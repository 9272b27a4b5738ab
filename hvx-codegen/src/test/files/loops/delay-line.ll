; run: compile
; passes:
; argument: n 1 14
; A block is handed down a chain of phis, whose end is read only after the loop.
; remark: an iteration
define <32 x i32> @f(ptr noalias %out, ptr %a, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %old = phi <32 x i32> [ zeroinitializer, %entry ], [ %x, %loop ]
  %older = phi <32 x i32> [ splat (i32 1), %entry ], [ %old, %loop ]
  %at = getelementptr <32 x i32>, ptr %a, i32 %i
  %x = load <32 x i32>, ptr %at, align 128
  %y = add <32 x i32> %x, %x
  %to = getelementptr <32 x i32>, ptr %out, i32 %i
  store <32 x i32> %y, ptr %to, align 128
  %next = add nuw i32 %i, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret <32 x i32> %older
}
