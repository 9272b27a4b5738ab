; run: lower
; passes: types
; The lanes of the sum are stored too, so each term must stay in its own.
; count: 0 vrmpy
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
  %r = add <128 x i32> %wx, %sum
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, 5
  br i1 %done, label %exit, label %loop
exit:
  %t = call i32 @llvm.vector.reduce.add.v128i32(<128 x i32> %r)
  %past = getelementptr i8, ptr %out, i32 512
  store i32 %t, ptr %past, align 1
  store <128 x i32> %r, ptr %out, align 1
  ret void
}

declare i32 @llvm.vector.reduce.add.v128i32(<128 x i32>)
