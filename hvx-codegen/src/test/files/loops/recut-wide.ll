; run: lower
; passes: align types
; argument: n 1 5000
; A vector of four registers becomes four iterations of the realigned loop.
; remark: into 4 times 32 lanes
; remark: realigned loop
define void @f(ptr %out, ptr %a, i32 %n) "target-cpu"="hexagonv66" {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %i0 = add i32 %i, 0
  %p0 = getelementptr i8, ptr %a, i32 %i0
  %x0 = load <128 x i32>, ptr %p0, align 1
  %r0 = xor <128 x i32> %x0, splat (i32 5)
  %q0 = getelementptr i8, ptr %out, i32 %i0
  store <128 x i32> %r0, ptr %q0, align 1
  %next = add nuw i32 %i, 512
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
