; run: compile
; passes:
; argument: n 1 14
; Code after the loop uses the pointers of the last iteration, yet the accesses still advance them in place.
; remark: takes 1 packet an iteration, in 1 stage
; expect: vmem\(r\d+\+\+#1\) = v\d+\.new
define ptr @f(ptr noalias %out, ptr %a, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %from = phi ptr [ %a, %entry ], [ %from.next, %loop ]
  %to = phi ptr [ %out, %entry ], [ %to.next, %loop ]
  %x = load <32 x i32>, ptr %from, align 128
  %y = add <32 x i32> %x, %x
  store <32 x i32> %y, ptr %to, align 128
  %from.next = getelementptr i8, ptr %from, i32 128
  %to.next = getelementptr i8, ptr %to, i32 128
  %next = add nuw i32 %i, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  %beyond = getelementptr i8, ptr %to, i32 256
  store <32 x i32> %y, ptr %beyond, align 128
  ret ptr %from
}
