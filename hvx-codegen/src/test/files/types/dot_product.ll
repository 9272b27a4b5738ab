; run: lower
; passes: types
; Only the total is read, so one register holds the sum.
; remark: vrmpy
; count: 1 phi <
; count: 1 V6.vrmpybusv.acc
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
  %wx = sext <128 x i8> %x to <128 x i32>
  %wy = zext <128 x i8> %y to <128 x i32>
  %m = mul <128 x i32> %wx, %wy
  %r = add <128 x i32> %m, %sum
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, 5
  br i1 %done, label %exit, label %loop
exit:
  %t = call i32 @llvm.vector.reduce.add.v128i32(<128 x i32> %r)
  store i32 %t, ptr %out, align 1
  ret void
}

declare i32 @llvm.vector.reduce.add.v128i32(<128 x i32>)
