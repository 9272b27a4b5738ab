; run: compile
; passes:
; argument: n 1 14
; A multiply needs its own last result.
; remark: takes 1 packet and 1 stall an iteration
define i32 @f(ptr %a, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %p = phi i32 [ 1, %entry ], [ %q, %loop ]
  %at = getelementptr i32, ptr %a, i32 %i
  %x = load i32, ptr %at
  %q = mul i32 %p, %x
  %next = add nuw i32 %i, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret i32 %q
}
