; run: lower
; passes: types
; A sum of absolute differences, and a count.
; count: 1 V6.vabsdiffub
; count: 2 V6.vrmpyubv.acc
define void @f(ptr noalias %out, ptr noalias %a, ptr noalias %b, i32 %n) "target-cpu"="hexagonv66" {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi <128 x i32> [ zeroinitializer, %entry ], [ %r, %loop ]
  %p = getelementptr <128 x i8>, ptr %a, i32 %i
  %q = getelementptr <128 x i8>, ptr %b, i32 %i
  %x = load <128 x i8>, ptr %p, align 1
  %y = load <128 x i8>, ptr %q, align 1
  %wx = zext <128 x i8> %x to <128 x i32>
  %wy = zext <128 x i8> %y to <128 x i32>
  %d = sub <128 x i32> %wx, %wy
  %m = call <128 x i32> @llvm.abs.v128i32(<128 x i32> %d, i1 false)
  %s = add <128 x i32> %sum, %m
  %c = icmp ugt <128 x i8> %x, %y
  %one = zext <128 x i1> %c to <128 x i32>
  %r = add <128 x i32> %s, %one
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, 5
  br i1 %done, label %exit, label %loop
exit:
  %t = call i32 @llvm.vector.reduce.add.v128i32(<128 x i32> %r)
  store i32 %t, ptr %out, align 1
  ret void
}

declare <128 x i32> @llvm.abs.v128i32(<128 x i32>, i1)
declare i32 @llvm.vector.reduce.add.v128i32(<128 x i32>)
