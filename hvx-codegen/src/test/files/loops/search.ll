; run: compile
; passes:
; argument: n 1 14
; A jump tests a byte in the packet that loads it.
; remark: its trips cannot be counted beforehand
; expect: if \(!?cmp\.eq\(r\d+\.new,#0\)\) jump
define ptr @f(ptr %text, i32 %n) {
entry:
  %end = getelementptr i8, ptr %text, i32 %n
  store i8 0, ptr %end
  br label %loop
loop:
  %at = phi ptr [ %text, %entry ], [ %next, %loop ]
  %next = getelementptr i8, ptr %at, i32 1
  %byte = load i8, ptr %at
  %found = icmp eq i8 %byte, 0
  br i1 %found, label %exit, label %loop
exit:
  ret ptr %next
}
