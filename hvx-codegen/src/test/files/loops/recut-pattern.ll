; run: lower
; passes: align types
; argument: n 1 5000
; A constant that repeats with the copies is laid out anew for each register.
; remark: into 3 times 32 lanes
define void @f(ptr noalias %out, ptr noalias %a, i32 %n) "target-cpu"="hexagonv66" {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %i0 = add i32 %i, 0
  %p0 = getelementptr i8, ptr %a, i32 %i0
  %x0 = load <12 x i32>, ptr %p0, align 1
  %r0 = add <12 x i32> %x0, <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11>
  %q0 = getelementptr i8, ptr %out, i32 %i0
  store <12 x i32> %r0, ptr %q0, align 1
  %i1 = add i32 %i, 48
  %p1 = getelementptr i8, ptr %a, i32 %i1
  %x1 = load <12 x i32>, ptr %p1, align 1
  %r1 = add <12 x i32> %x1, <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11>
  %q1 = getelementptr i8, ptr %out, i32 %i1
  store <12 x i32> %r1, ptr %q1, align 1
  %i2 = add i32 %i, 96
  %p2 = getelementptr i8, ptr %a, i32 %i2
  %x2 = load <12 x i32>, ptr %p2, align 1
  %r2 = add <12 x i32> %x2, <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11>
  %q2 = getelementptr i8, ptr %out, i32 %i2
  store <12 x i32> %r2, ptr %q2, align 1
  %i3 = add i32 %i, 144
  %p3 = getelementptr i8, ptr %a, i32 %i3
  %x3 = load <12 x i32>, ptr %p3, align 1
  %r3 = add <12 x i32> %x3, <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11>
  %q3 = getelementptr i8, ptr %out, i32 %i3
  store <12 x i32> %r3, ptr %q3, align 1
  %i4 = add i32 %i, 192
  %p4 = getelementptr i8, ptr %a, i32 %i4
  %x4 = load <12 x i32>, ptr %p4, align 1
  %r4 = add <12 x i32> %x4, <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11>
  %q4 = getelementptr i8, ptr %out, i32 %i4
  store <12 x i32> %r4, ptr %q4, align 1
  %i5 = add i32 %i, 240
  %p5 = getelementptr i8, ptr %a, i32 %i5
  %x5 = load <12 x i32>, ptr %p5, align 1
  %r5 = add <12 x i32> %x5, <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11>
  %q5 = getelementptr i8, ptr %out, i32 %i5
  store <12 x i32> %r5, ptr %q5, align 1
  %i6 = add i32 %i, 288
  %p6 = getelementptr i8, ptr %a, i32 %i6
  %x6 = load <12 x i32>, ptr %p6, align 1
  %r6 = add <12 x i32> %x6, <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11>
  %q6 = getelementptr i8, ptr %out, i32 %i6
  store <12 x i32> %r6, ptr %q6, align 1
  %i7 = add i32 %i, 336
  %p7 = getelementptr i8, ptr %a, i32 %i7
  %x7 = load <12 x i32>, ptr %p7, align 1
  %r7 = add <12 x i32> %x7, <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11>
  %q7 = getelementptr i8, ptr %out, i32 %i7
  store <12 x i32> %r7, ptr %q7, align 1
  %next = add nuw i32 %i, 384
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
