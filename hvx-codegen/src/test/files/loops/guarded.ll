; run: compile
; passes:
; argument: n 1 14
; A load and a store take the guard of the branch round them, and the loop is then pipelined.
; remark: stages; the bound is 2
; expect: if \(!?p\d(\.new)?\) memb
define void @f(ptr noalias %out, ptr %a, ptr %b, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %key.at = getelementptr i8, ptr %a, i32 %i
  %key = load i8, ptr %key.at
  %bright = icmp ugt i8 %key, 100
  br i1 %bright, label %copy, label %latch
copy:
  %from = getelementptr i8, ptr %b, i32 %i
  %x = load i8, ptr %from
  %to = getelementptr i8, ptr %out, i32 %i
  store i8 %x, ptr %to
  br label %latch
latch:
  %next = add nuw i32 %i, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
