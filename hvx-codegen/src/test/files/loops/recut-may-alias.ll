; run: lower
; passes: align types
; argument: n 1 5000
; A store may feed the next copy, so the copies stay apart.
; expect: V6\.vgtub
define void @f(ptr %out, ptr %a, i32 %n) "target-cpu"="hexagonv66" {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %i0 = add i32 %i, 0
  %p0 = getelementptr i8, ptr %a, i32 %i0
  %x0 = load <48 x i16>, ptr %p0, align 1
  %r0 = call <48 x i16> @llvm.abs.v48i16(<48 x i16> %x0, i1 false)
  %q0 = getelementptr i8, ptr %out, i32 %i0
  store <48 x i16> %r0, ptr %q0, align 1
  %i1 = add i32 %i, 96
  %p1 = getelementptr i8, ptr %a, i32 %i1
  %x1 = load <48 x i16>, ptr %p1, align 1
  %r1 = call <48 x i16> @llvm.abs.v48i16(<48 x i16> %x1, i1 false)
  %q1 = getelementptr i8, ptr %out, i32 %i1
  store <48 x i16> %r1, ptr %q1, align 1
  %i2 = add i32 %i, 192
  %p2 = getelementptr i8, ptr %a, i32 %i2
  %x2 = load <48 x i16>, ptr %p2, align 1
  %r2 = call <48 x i16> @llvm.abs.v48i16(<48 x i16> %x2, i1 false)
  %q2 = getelementptr i8, ptr %out, i32 %i2
  store <48 x i16> %r2, ptr %q2, align 1
  %i3 = add i32 %i, 288
  %p3 = getelementptr i8, ptr %a, i32 %i3
  %x3 = load <48 x i16>, ptr %p3, align 1
  %r3 = call <48 x i16> @llvm.abs.v48i16(<48 x i16> %x3, i1 false)
  %q3 = getelementptr i8, ptr %out, i32 %i3
  store <48 x i16> %r3, ptr %q3, align 1
  %next = add nuw i32 %i, 384
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

declare <48 x i16> @llvm.abs.v48i16(<48 x i16>, i1)
