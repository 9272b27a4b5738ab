; case: what is left below a vector is one masked step
; run: lower
; passes: vectorize
; argument: n 0 400
; remark: vectorized loop %loop
; reject: hvx\.step:
define void @f(ptr noalias %out, i32 %n) {
entry:
  %start = and i32 %n, -128
  %none = icmp eq i32 %start, %n
  br i1 %none, label %exit, label %loop
loop:
  %i = phi i32 [ %start, %entry ], [ %next, %loop ]
  %to = getelementptr i8, ptr %out, i32 %i
  store i8 2, ptr %to
  %next = add nuw i32 %i, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; case: what is left below four vectors needs a loop
; run: lower
; passes: vectorize
; argument: n 0 1100
; expect: hvx\.step:
define void @f(ptr noalias %out, i32 %n) {
entry:
  %start = and i32 %n, -512
  %none = icmp eq i32 %start, %n
  br i1 %none, label %exit, label %loop
loop:
  %i = phi i32 [ %start, %entry ], [ %next, %loop ]
  %to = getelementptr i8, ptr %out, i32 %i
  store i8 2, ptr %to
  %next = add nuw i32 %i, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; case: a vector loop that cannot run twice is no loop
; run: align
; argument: n 0 1100
; count: 1 br i1
define void @f(ptr %out, i32 %n) {
entry:
  %start = and i32 %n, -256
  %end = and i32 %n, -128
  %none = icmp eq i32 %start, %end
  br i1 %none, label %exit, label %loop
loop:
  %i = phi i32 [ %start, %entry ], [ %next, %loop ]
  %to = getelementptr i8, ptr %out, i32 %i
  store <128 x i8> zeroinitializer, ptr %to, align 1
  %next = add nuw i32 %i, 128
  %done = icmp eq i32 %next, %end
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; case: the lanes of a short total become one scalar
; run: compile
; argument: n 1 600
; remark: its short vectors are taken apart
define i32 @f(ptr %a, i32 %n, i32 %first) {
entry:
  %start = insertelement <8 x i32> zeroinitializer, i32 %first, i32 0
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sums = phi <8 x i32> [ %start, %entry ], [ %added, %loop ]
  %from = getelementptr <8 x i32>, ptr %a, i32 %i
  %x = load <8 x i32>, ptr %from, align 4
  %added = add <8 x i32> %x, %sums
  %next = add nuw nsw i32 %i, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  %total = call i32 @llvm.vector.reduce.add.v8i32(<8 x i32> %added)
  ret i32 %total
}
